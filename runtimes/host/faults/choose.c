// A host's command line, which does nothing but choose a fault.
#include "host/faults/fault.h"
#include "host/host.h"

enum {
    STATUS_USAGE = 2
};

// Only main's wrapper differs in type from what it wraps.
int real_main(void) __asm__("__real_main");
int wrap_main(int argc, char **argv) __asm__("__wrap_main");

static const fault no_fault;
const fault *fault_active = &no_fault;

static int run_with(const char *name)
{
    for (const fault *const *table = fault_tables; *table; table++) {
        for (const fault *entry = *table; entry->name; entry++) {
            if (strcmp(entry->name, name) != 0)
                continue;
            fault_active = entry;
            if (entry->edit_environment)
                entry->edit_environment();
            return real_main();
        }
    }
    fprintf(stderr, "host-%s: there is no fault '%s'; --list-faults names them\n", host.name, name);
    return STATUS_USAGE;
}

static int list_faults(void)
{
    for (const fault *const *table = fault_tables; *table; table++) {
        for (const fault *entry = *table; entry->name; entry++)
            printf("%s\t%s\n", entry->name, entry->description);
    }
    return 0;
}

int wrap_main(int argc, char **argv)
{
    if (argc == 1)
        return real_main();
    if (argc == 3 && strcmp(argv[1], "--fault") == 0)
        return run_with(argv[2]);
    if (argc == 2 && strcmp(argv[1], "--list-faults") == 0)
        return list_faults();

    bool asked = argc == 2 && strcmp(argv[1], "--help") == 0;
    fprintf(asked ? stdout : stderr,
            "usage: host-%s [--fault NAME | --list-faults]\n"
            "A runtime for epconform to test. It reads the agent protocol on standard input.\n",
            host.name);
    return asked ? 0 : STATUS_USAGE;
}
