# make            builds the static and the shared library, and the example, into build/
# make test       runs the tests under the address sanitiser
# make install    copies the libraries and the header to PREFIX
#
# It is for Linux. docs/c.md has the one Cargo command that it needs, for other systems.

PREFIX ?= /usr/local
CARGO_TARGET_DIR ?= ../target
CARGO_FLAGS ?=
CFLAGS ?= -O2
BUILT = $(CARGO_TARGET_DIR)/c
# Little inlining and unrolling beyond what the source asks for. Optimising for size would stop loops being vectorised.
LESS_CODE = $(addprefix -Cllvm-args=-,inline-threshold=25 inlinehint-threshold=100 unroll-threshold=50 \
	unroll-runtime=false unroll-allow-partial=false)
WARNINGS = -Wall -Wextra -Wpedantic -Werror
SYSTEM_LIBRARIES = -lpthread -ldl -lm
LINK = $(CC) -std=c99 $(WARNINGS) $(CFLAGS) -Iinclude $< build/libtilebase.a $(SYSTEM_LIBRARIES) -o $@

.PHONY: all test install clean cargo
.DELETE_ON_ERROR:

all: build/libtilebase.a build/libtilebase.so build/hints

# Cargo knows whether there is anything to do.
cargo:
	cargo rustc --locked --manifest-path ../Cargo.toml --target-dir $(CARGO_TARGET_DIR) --profile c $(CARGO_FLAGS) \
		--lib --no-default-features --features c --crate-type staticlib,cdylib -- $(LESS_CODE)

$(BUILT)/libtilebase.a $(BUILT)/libtilebase.so: cargo ;

build:
	mkdir build

# Cargo's archive has all of Rust's compiler support, and exports it. This keeps what the header's functions use.
build/libtilebase.a: $(BUILT)/libtilebase.a | build
	$(LD) --relocatable --gc-sections $$(grep -o 'tilebase_[a-z_]*(' include/tilebase.h | sed 's/^/-u /; s/($$//') \
		$< -o build/tilebase.o
	objcopy --wildcard --keep-global-symbol='tilebase_*' --remove-section='.llvm*' --strip-unneeded build/tilebase.o
	rm -f $@
	$(AR) rcs $@ build/tilebase.o

build/libtilebase.so: $(BUILT)/libtilebase.so | build
	cp $< $@

build/hints: examples/hints.c include/tilebase.h build/libtilebase.a
	$(LINK)

build/calls: tests/calls.c include/tilebase.h build/libtilebase.a
	$(LINK) -g -fsanitize=address,undefined -fno-sanitize-recover=all

test: all build/calls
	$(CXX) $(WARNINGS) -fsyntax-only -x c++ include/tilebase.h
	env -i build/calls
	test "$$(env -i build/hints 413/726/058)" = uurddr
	build/hints '1 2 2' 2>build/error; test $$? = 2 && test -s build/error

install: all
	install -D -m 644 -t $(DESTDIR)$(PREFIX)/include include/tilebase.h
	install -D -m 644 -t $(DESTDIR)$(PREFIX)/lib build/libtilebase.a build/libtilebase.so

clean:
	rm -rf build
