# `make` needs only a C compiler. The other targets set up .venv for themselves.

PYTHON ?= python3
BUILD ?= build/c
NAME ?= fillit
C_FLAGS := $(shell cat csrc/flags.txt) -Werror $(CFLAGS)

HEADERS := $(wildcard csrc/*/*.h)
SOURCES := $(wildcard csrc/*/*.c)
OBJECTS := $(SOURCES:csrc/%.c=$(BUILD)/%.o)
PROGRAM_OBJECTS := $(filter $(BUILD)/base/% $(BUILD)/pack/% $(BUILD)/fillit/%,$(OBJECTS))

BIN := .venv/bin
EXTENSION := puzzles/native/_searches.abi3.so

.PHONY: all clean fclean re objects setup test lint bench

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
	$(BIN)/pip install --quiet --editable ".[png,cluster]"
	$(BIN)/pip install --quiet --group test
	@touch $@

.venv/group-%: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --group $*
	@touch $@

$(EXTENSION): $(SOURCES) $(HEADERS) csrc/flags.txt csrc/build_ffi.py | .venv/project
	$(BIN)/python setup.py --quiet build_ext --inplace
	@touch $@

setup: $(NAME) .venv/project $(EXTENSION)
	@$(BIN)/python -m compileall -q puzzles

test: setup
	$(BIN)/python -m pytest $(ARGS)

lint: setup .venv/group-lint
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports
	clang-format --dry-run --Werror $(SOURCES) $(HEADERS) $(wildcard bench/*.c tests/c/*.[ch])
	clang-tidy --quiet $(SOURCES) -- $(C_FLAGS)

build/bench/fillit_baseline: bench/fillit_baseline.c $(filter $(BUILD)/fillit/%,$(OBJECTS))
	@mkdir -p $(@D)
	$(CC) $(C_FLAGS) $^ -o $@

build/bench/peak_memory: bench/peak_memory.c
	@mkdir -p $(@D)
	$(CC) $(C_FLAGS) $^ -o $@

bench: setup .venv/group-bench build/bench/fillit_baseline build/bench/peak_memory
	$(BIN)/python -m bench $(ARGS)
