# make            builds the static and the shared library, and the example, into build/
# make test       runs the tests under the address sanitiser, and tries an installed copy; it needs pkg-config and CMake
# make install    copies the libraries, the header and the files for pkg-config and CMake to PREFIX
#
# It is for Linux. docs/c.md has the one Cargo command that it needs, for other systems.

PREFIX ?= /usr/local
CARGO_TARGET_DIR ?= ../target
CARGO_FLAGS ?=
CFLAGS ?= -O2
VERSION = $(shell sed -n '0,/^version = "\(.*\)"/s//\1/p' ../Cargo.toml)
# Its number rises when a program that was linked before would stop working.
SONAME = libtilebase.so.0
BUILT = $(CARGO_TARGET_DIR)/c
# Little inlining and unrolling beyond what the source asks for. Optimising for size would stop loops being vectorised.
# For the same reason, the library sorts with `sort_by_cached_key`, whose code is shared by all keys of one type.
LESS_CODE = $(addprefix -Cllvm-args=-,inline-threshold=25 inlinehint-threshold=100 unroll-threshold=50 \
	unroll-runtime=false unroll-allow-partial=false)
WARNINGS = -Wall -Wextra -Wpedantic -Werror
SYSTEM_LIBRARIES = -lpthread -ldl -lm
FILL_IN = sed $(foreach name,PREFIX VERSION SONAME SYSTEM_LIBRARIES,-e 's|@$(name)@|$($(name))|')
DECLARED = grep -o 'tilebase_[a-z_]*(' include/tilebase.h | tr -d '(' | sort -u
EXPORTED = nm --dynamic --defined-only --just-symbols build/libtilebase.so | sort -u
LINK = $(CC) -std=c99 $(WARNINGS) $(CFLAGS) -Iinclude $< build/libtilebase.a $(SYSTEM_LIBRARIES) -o $@

.PHONY: all test install clean cargo
.DELETE_ON_ERROR:

all: build/libtilebase.a build/libtilebase.so build/hints

# Cargo knows whether there is anything to do.
cargo:
	RUSTFLAGS='$(RUSTFLAGS) $(LESS_CODE)' cargo rustc --locked --target-dir $(CARGO_TARGET_DIR) --profile c $(CARGO_FLAGS) \
		-- -Clink-arg=-Wl,-soname,$(SONAME)

$(BUILT)/libtilebase.a $(BUILT)/libtilebase.so: cargo ;

build:
	mkdir build

# Cargo's archive has all of Rust's compiler support, and exports it. This keeps what the header's functions use.
build/libtilebase.a: $(BUILT)/libtilebase.a | build
	$(LD) --relocatable --gc-sections $$($(DECLARED) | sed 's/^/-u /') \
		$< -o build/tilebase.o
	objcopy --wildcard --keep-global-symbol='tilebase_*' --remove-section='.llvm*' --strip-unneeded build/tilebase.o
	rm -f $@
	$(AR) rcs $@ build/tilebase.o

build/$(SONAME): $(BUILT)/libtilebase.so | build
	cp $< $@

build/libtilebase.so: build/$(SONAME)
	ln -sf $(SONAME) $@

build/hints: examples/hints.c include/tilebase.h build/libtilebase.a
	$(LINK)

build/calls: tests/calls.c include/tilebase.h build/libtilebase.a
	$(LINK) -g -fsanitize=address,undefined -fno-sanitize-recover=all

test: all build/calls
	$(CXX) $(WARNINGS) -fsyntax-only -x c++ include/tilebase.h
	test "$$($(DECLARED))" = "$$($(EXPORTED))"
	env -i build/calls
	test "$$(env -i build/hints 413/726/058)" = uurddr
	build/hints '1 2 2' 2>build/error; test $$? = 2 && test -s build/error
	$(MAKE) --silent install PREFIX="$(CURDIR)/build/prefix" DESTDIR=
	tests/installed.sh "$(CURDIR)/build/prefix"

install: all
	for template in packaging/*.in; do $(FILL_IN) $$template >build/$$(basename $$template .in); done
	install -D -m 644 -t "$(DESTDIR)$(PREFIX)/include" include/tilebase.h
	install -D -m 644 -t "$(DESTDIR)$(PREFIX)/lib" build/libtilebase.a
	install -m 755 -t "$(DESTDIR)$(PREFIX)/lib" build/$(SONAME)
	ln -sf $(SONAME) "$(DESTDIR)$(PREFIX)/lib/libtilebase.so"
	install -D -m 644 -t "$(DESTDIR)$(PREFIX)/lib/pkgconfig" build/tilebase.pc
	install -D -m 644 -t "$(DESTDIR)$(PREFIX)/lib/cmake/tilebase" build/tilebaseConfig.cmake build/tilebaseConfigVersion.cmake

clean:
	rm -rf build
