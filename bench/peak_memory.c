/* peak_memory PROGRAM ARGUMENT...: prints the program's peak memory in KiB on stderr. A child of
 * Python would be charged for Python's own memory, so a small parent has to stand between. */
#include <stdio.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

int main(int argc, char **argv) {
    if (argc < 2)
        return 2;
    if (fork() == 0)
        return execv(argv[1], argv + 1);
    struct rusage usage;
    wait(NULL);
    getrusage(RUSAGE_CHILDREN, &usage);
    fprintf(stderr, "%ld\n", usage.ru_maxrss);
    return 0;
}
