// Stands in for corerun in the tests, since no package has the real one. It gives the runtime the
// same as corerun: the assemblies of CORE_LIBRARIES and of its own folder, the program's folder to
// probe, and the properties after -p. It reads no JSON.
#include <dlfcn.h>
#include <glob.h>
#include <libgen.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    MOST_PROPERTIES = 16,
    LONGEST_PATH = 4096,
};

static void list_assemblies(FILE *list, const char *folder)
{
    char pattern[LONGEST_PATH];
    glob_t found;
    snprintf(pattern, sizeof pattern, "%s/*.dll", folder);
    if (glob(pattern, 0, NULL, &found) != 0)
        return;
    for (size_t i = 0; i < found.gl_pathc; i++)
        fprintf(list, "%s:", found.gl_pathv[i]);
    globfree(&found);
}

int main(int argc, char **argv)
{
    char root[LONGEST_PATH], folder[LONGEST_PATH], path[LONGEST_PATH];
    const char *assembly = argv[argc - 1];
    snprintf(root, sizeof root, "%s", argv[0]);
    snprintf(folder, sizeof folder, "%s", assembly);
    snprintf(path, sizeof path, "%s/libcoreclr.so", dirname(root));

    char *trusted = NULL;
    size_t size;
    FILE *list = open_memstream(&trusted, &size);
    void *runtime = dlopen(path, RTLD_NOW);
    if (!list || !runtime)
        return EXIT_FAILURE;
    const char *libraries = getenv("CORE_LIBRARIES");
    if (libraries)
        list_assemblies(list, libraries);
    list_assemblies(list, root);
    fclose(list);

    const char *keys[MOST_PROPERTIES] = {"TRUSTED_PLATFORM_ASSEMBLIES", "APP_PATHS"};
    const char *values[MOST_PROPERTIES] = {trusted, dirname(folder)};
    int count = 2;
    for (int i = 2; i < argc - 1 && count < MOST_PROPERTIES; i += 2, count++) {
        keys[count] = strsep(&argv[i], "=");
        values[count] = argv[i];
    }

    int (*initialize)(const char *, const char *, int, const char **, const char **, void **,
                      unsigned *) = dlsym(runtime, "coreclr_initialize");
    int (*execute)(void *, unsigned, int, const char **, const char *, int *) =
        dlsym(runtime, "coreclr_execute_assembly");
    int (*shut_down)(void *, unsigned, int *) = dlsym(runtime, "coreclr_shutdown_2");
    void *host;
    unsigned domain;
    int status;
    if (initialize(argv[0], "corerun", count, keys, values, &host, &domain) < 0 ||
        execute(host, domain, 0, NULL, assembly, &status) < 0 ||
        shut_down(host, domain, &status) < 0)
        status = EXIT_FAILURE;
    free(trusted);
    return status;
}
