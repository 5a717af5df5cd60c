# `make` needs only a C compiler. The other targets set up .venv for themselves.

PYTHON ?= python3
BUILD ?= build/c
NAME ?= fillit
C_FLAGS := $(shell cat csrc/flags.txt) -Werror $(CFLAGS)

HEADERS := $(wildcard csrc/*/*.h csrc/*/*/*.h)
SOURCES := $(wildcard csrc/*/*.c)
OBJECTS := $(SOURCES:csrc/%.c=$(BUILD)/%.o)
PROGRAM_OBJECTS := $(filter $(BUILD)/pack/% $(BUILD)/fillit/%,$(OBJECTS))

BIN := .venv/bin
EXTENSION := puzzles/_native/searches.abi3.so

.PHONY: all clean fclean re objects setup test lint bench confirm fuzz collections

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
	rm -f $(NAME) $(EXTENSION)

re: fclean
	$(MAKE) all

$(BIN)/pip:
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet "pip>=25.1"

.venv/project: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --editable ".[png,cluster]" "setuptools>=70.1"
	@touch $@

.venv/group-%: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --group $*
	@touch $@

$(EXTENSION): $(SOURCES) $(HEADERS) csrc/flags.txt csrc/build_ffi.py | .venv/project
	$(BIN)/python setup.py --quiet build_ext --inplace
	@touch $@

setup: $(NAME) .venv/project $(EXTENSION)
	@$(BIN)/python -m compileall -q puzzles

test: setup .venv/group-test
	$(BIN)/python -m pytest $(ARGS)

node_modules: package-lock.json
	npm ci --silent --no-audit --no-fund
	@touch $@

lint: setup .venv/group-lint node_modules
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports
	npm run --silent lint
	clang-format --dry-run --Werror $(SOURCES) $(HEADERS) $(wildcard bench/*.c tests/*/*.[ch])
	clang-tidy --quiet $(SOURCES) -- $(C_FLAGS)

build/bench/fillit_baseline: bench/fillit_baseline.c $(filter $(BUILD)/fillit/%,$(OBJECTS))
	@mkdir -p $(@D)
	$(CC) $(C_FLAGS) $^ -o $@

build/bench/peak_memory: bench/peak_memory.c
	@mkdir -p $(@D)
	$(CC) $(C_FLAGS) $^ -o $@

bench: setup .venv/group-bench build/bench/fillit_baseline build/bench/peak_memory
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

# $(call remake,PUZZLE,COUNT A LEVEL)
remake = rm -f puzzles/_$(1)/collection/* && for level in beginner intermediate advanced expert; do \
	$(BIN)/puzzles $(1) generate --seed 1 --level $$level --count $(2) --jobs 2 \
		--out puzzles/_$(1)/collection || exit; done

collections: setup
	$(call remake,fillit,3)
	$(call remake,fold,10)
	$(call remake,laser,15)
	$(call remake,river,10)
	rm puzzles/_river/collection/expert-08.river puzzles/_river/collection/expert-09.river \
		puzzles/_river/collection/expert-10.river
	$(BIN)/puzzles river generate --seed 1 --level expert --min-moves 33 --count 3 --jobs 2 \
		--out puzzles/_river/collection
	rm puzzles/*/collection/.generate-*
