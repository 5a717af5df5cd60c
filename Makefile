# `make` needs only a C compiler. The other targets set up .venv for themselves, with the
# Python 3.11 or newer that they find, or with PYTHON. This must work in a Mac's GNU make 3.81.

BUILD ?= build/c
NAME ?= fillit
C_FLAGS := $(shell cat csrc/flags.txt) $(CFLAGS)

HEADERS := $(wildcard csrc/*/*.h csrc/*/*/*.h)
SOURCES := $(wildcard csrc/*/*.c csrc/*/*/*.c)
OBJECTS := $(SOURCES:csrc/%.c=$(BUILD)/%.o)
PROGRAM_OBJECTS := $(filter $(BUILD)/pack/% $(BUILD)/fillit/%,$(OBJECTS))

BIN := .venv/bin
EXTRAS := png,pdf,cluster
EXTENSION := $(firstword $(wildcard puzzles/_native/searches*.so) puzzles/_native/searches.abi3.so)

.PHONY: all clean fclean re objects setup test browsers lint bench confirm fuzz
.PHONY: site site-serve site-test windows arm64 i686 always

all: $(NAME)

$(NAME): $(PROGRAM_OBJECTS)
	$(CC) $(C_FLAGS) $^ -o $@

$(BUILD)/%.o: csrc/%.c $(HEADERS) csrc/flags.txt
	@mkdir -p $(@D)
	$(CC) $(C_FLAGS) -c $< -o $@

objects: $(OBJECTS)

clean:
	rm -rf build

fclean: clean
	rm -f $(NAME) puzzles/_native/searches*.so

re: fclean
	$(MAKE) all

.venv/pyvenv.cfg: always
	@sh tools/venv "$(PYTHON)"

.venv/project: pyproject.toml .venv/pyvenv.cfg
	$(BIN)/pip install --quiet --editable ".[$(EXTRAS)]" "setuptools>=70.1"
	@touch $@

.venv/group-%: pyproject.toml .venv/pyvenv.cfg
	$(BIN)/pip install --quiet --group $*
	@touch $@

$(EXTENSION): $(SOURCES) $(HEADERS) csrc/flags.txt csrc/build_ffi.py | .venv/project
	$(BIN)/python setup.py --quiet build_ext --inplace
	@touch puzzles/_native/searches*.so

setup: $(NAME) .venv/project $(EXTENSION)
	@$(BIN)/python -m compileall -q puzzles

# Three workers keep two cores busy, as many tests wait for a browser or a time-out.
test: setup .venv/group-test
	$(BIN)/python -m pytest -n 3 --dist loadfile $(ARGS)

browsers: setup .venv/group-test
	$(BIN)/python -m pytest -m other_browsers tests/web/test_other_browsers.py $(ARGS)

node_modules: package-lock.json
	npm ci --silent --no-audit --no-fund
	@touch $@

site: setup .venv/group-site node_modules
	$(BIN)/python -m tools.site

PORT ?= 8643

site-serve: site
	$(BIN)/python -m http.server --bind 127.0.0.1 --directory build/site $(PORT)

site-test: site .venv/group-test
	$(BIN)/python -m pytest -n 2 --dist loadfile tests/site $(ARGS)

lint: setup .venv/group-lint .venv/group-site node_modules
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/mypy --platform win32 --cache-dir .mypy_cache/windows puzzles
	$(BIN)/lint-imports
	npm run --silent lint
	clang-format --dry-run --Werror $(SOURCES) $(HEADERS) $(wildcard bench/*.c tests/*/*.[ch])
	clang-tidy --quiet $(SOURCES) -- $(C_FLAGS) -Werror

# Needs Debian's wine and wine64, and micromamba or a Python for Windows in WINDOWS_PYTHON.
# If Wine fails to start a process (WinError 1359), run that test again. One of the referee's
# tests causes a page fault on purpose.
windows: .venv/project .venv/group-cross
	EXTRAS=$(EXTRAS) tools/windows $(ARGS)

# $(call emulate,THE COMPILER'S NAME FOR A PROCESSOR,QEMU'S)
emulate = $(MAKE) all objects CC=$(1)-linux-gnu-gcc CFLAGS=-static BUILD=build/$@ NAME=build/$@/program \
	&& tools/emulate qemu-$(2) build/$@/program

# Needs Debian's qemu-user, gcc-aarch64-linux-gnu and libc6-dev-arm64-cross.
arm64:
	+$(call emulate,aarch64,aarch64)

# Needs Debian's qemu-user, gcc-i686-linux-gnu and libc6-dev-i386-cross.
i686:
	+$(call emulate,i686,i386)

build/bench/fillit_baseline: bench/fillit_baseline.c $(filter $(BUILD)/fillit/%,$(OBJECTS))
	@mkdir -p $(@D)
	$(CC) $(C_FLAGS) $^ -o $@

build/bench/peak_memory: bench/peak_memory.c
	@mkdir -p $(@D)
	$(CC) $(C_FLAGS) $^ -o $@

bench: setup $(if $(filter site,$(or $(ARGS),site)),site) .venv/group-bench build/bench/fillit_baseline build/bench/peak_memory
	$(BIN)/python -m bench $(ARGS)

confirm: .venv/group-test
	$(BIN)/python -m tests.oracles.fillit_confirm $(ARGS)

FUZZ_SECONDS ?= 600

build/fuzz/reader: tests/fuzz/reader.c csrc/fillit/reader.c $(HEADERS)
	@mkdir -p $(@D)
	clang $(C_FLAGS) -O1 -g -fsanitize=fuzzer,address,undefined -fno-sanitize-recover=all \
		$(filter %.c,$^) -o $@

.PHONY: fuzz-c fuzz-python
fuzz: fuzz-c fuzz-python

fuzz-c: build/fuzz/reader
	@mkdir -p build/fuzz/c
	$< -max_total_time=$(FUZZ_SECONDS) -max_len=600 -artifact_prefix=build/fuzz/ \
		build/fuzz/c tests/corrects tests/incorrects

fuzz-python: setup .venv/group-fuzz
	$(BIN)/python -m tests.fuzz.readers build/fuzz/python -max_total_time=$(FUZZ_SECONDS) \
		-timeout=20 -artifact_prefix=build/fuzz/
