/* The whole program, built with -Dmain=fillit_main, while each malloc fails in turn. */
#include "failing_malloc.h"

int fillit_main(int argc, char **argv);

static enum status run_program(void) {
    char *argv[] = {"fillit", "tests/corrects/valid_27", NULL};
    return fillit_main(2, argv) == 0 ? STATUS_FOUND : STATUS_NO_MEMORY;
}

#undef main
int main(void) {
    return fail_each_malloc(run_program, STATUS_FOUND);
}
