"""What the command shows on a terminal, which Python has the means to open."""

import os
import pty
import re
import subprocess
import sysconfig
from pathlib import Path

# A random 6x6 board, whose search never ends.
ENDLESS = "9 34 15 1 25 7/6 32 23 2 18 16/35 0 26 31 20 28/24 19 14 3 17 8/5 21 12 11 29 22/4 33 30 27 10 13"


def test_a_long_search_shows_both_bounds_the_time_so_far_and_the_time_left():
    program = Path(sysconfig.get_path("scripts")) / "tilebase"
    screen, terminal = pty.openpty()
    standing = re.compile(rb"searching: (\d+) to (\d+) moves, \d+ s so far, (up to about .* left|with years to go)")
    arguments = [program, "solve", "--max-distance", "none", "--time-limit", "60", ENDLESS]
    with subprocess.Popen(arguments, stderr=terminal) as search:
        os.close(terminal)
        shown = b""
        while not (found := standing.search(shown)):
            more = os.read(screen, 4096)
            assert more, shown
            shown += more
        search.kill()
    os.close(screen)
    assert 100 < int(found[1]) < int(found[2]) < 250
