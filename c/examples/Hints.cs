// Follows hints from a board to the goal, and prints the moves.

using System;
using System.Runtime.InteropServices;

static class Hints {
    [StructLayout(LayoutKind.Sequential)]
    struct Standing {
        public IntPtr Board, Moves, Hint, Route;
        public int Lower, Upper, Solved;
    }

    const string Library = "tilebase";
    const UnmanagedType Utf8 = UnmanagedType.LPUTF8Str;

    [DllImport(Library)] static extern IntPtr tilebase_last_error();
    [DllImport(Library)] static extern int tilebase_solver_new(IntPtr[] options, out IntPtr solver);
    [DllImport(Library)] static extern void tilebase_solver_free(IntPtr solver);
    [DllImport(Library)] static extern int tilebase_game_new(IntPtr solver, [MarshalAs(Utf8)] string board, out IntPtr game);
    [DllImport(Library)] static extern int tilebase_game_standing(IntPtr game, out Standing standing);
    [DllImport(Library)] static extern int tilebase_game_move(IntPtr game, [MarshalAs(Utf8)] string move);
    [DllImport(Library)] static extern void tilebase_game_free(IntPtr game);

    static void Check(int result) {
        if (result != 0) throw new ArgumentException(Marshal.PtrToStringUTF8(tilebase_last_error()));
    }

    // The runtime would pass an array of strings in the system's code page, so each is made UTF-8 here.
    static IntPtr NewSolver(params string[] options) {
        IntPtr[] texts = Array.ConvertAll(options, Marshal.StringToCoTaskMemUTF8);
        // The added entry is null, which ends the list.
        Array.Resize(ref texts, texts.Length + 1);
        int result = tilebase_solver_new(texts, out IntPtr solver);
        Array.ForEach(texts, Marshal.FreeCoTaskMem);
        Check(result);
        return solver;
    }

    static void Main(string[] arguments) {
        IntPtr solver = IntPtr.Zero, game = IntPtr.Zero;
        try {
            solver = NewSolver("metric", "multi");
            Check(tilebase_game_new(solver, arguments[0], out game));
            Check(tilebase_game_standing(game, out Standing standing));
            while (standing.Hint != IntPtr.Zero) {
                Check(tilebase_game_move(game, Marshal.PtrToStringUTF8(standing.Hint)));
                Check(tilebase_game_standing(game, out standing));
            }
            Console.WriteLine(Marshal.PtrToStringUTF8(standing.Moves));
        } finally {
            tilebase_game_free(game);
            tilebase_solver_free(solver);
        }
    }
}
