#include "coreclr-like/binder/assembly.h"

#include <stdio.h>
#include <string.h>
#include <strings.h>

#define FRAMEWORK_KEY "b03f5f7f11d50a3a"
#define VERSION_ONE .has_version = true, .version = {1, 0, 0, 0}

static const assembly_name system_runtime = {"System.Runtime", "", true, {6}, FRAMEWORK_KEY};
static const assembly_name dependency = {"EpConform.Dependency", VERSION_ONE};

static const assembly_file files[] = {
    {.path = "/framework/" ASSEMBLY_CORE_LIBRARY ".dll",
     .name = {ASSEMBLY_CORE_LIBRARY, "", true, {10}, "7cec85d7bea7798e"},
     .is_framework_or_agent = true,
     .listed = true},
    {.path = "/framework/System.Runtime.dll",
     .name = {"System.Runtime", "", true, {10}, FRAMEWORK_KEY},
     .is_framework_or_agent = true,
     .listed = true},
    {.path = ASSEMBLY_APPLICATION_FOLDER "/epconform-agent.dll",
     .name = {"epconform-agent", VERSION_ONE},
     .is_framework_or_agent = true,
     .listed = true,
     .references = {&system_runtime}},
    {.path = ASSEMBLY_APPLICATION_FOLDER "/EpConform.Listed.dll",
     .name = {"EpConform.Listed", VERSION_ONE},
     .listed = true,
     .references = {&system_runtime}},
    {.path = ASSEMBLY_APPLICATION_FOLDER "/EpConform.Unlisted.dll",
     .name = {"EpConform.Unlisted", VERSION_ONE},
     .references = {&system_runtime}},
    {.path = ASSEMBLY_APPLICATION_FOLDER "/fr-FR/EpConform.Unlisted.resources.dll",
     .name = {"EpConform.Unlisted.resources", "fr-FR", VERSION_ONE}},
    {.path = ASSEMBLY_PLUGIN_FOLDER "/EpConform.Plugin.dll",
     .name = {"EpConform.Plugin", VERSION_ONE},
     .references = {&system_runtime, &dependency}},
    {.path = ASSEMBLY_PLUGIN_FOLDER "/EpConform.Dependency.dll",
     .name = {"EpConform.Dependency", VERSION_ONE},
     .references = {&system_runtime}},
    {.path = ASSEMBLY_PLUGIN_FOLDER "/de-DE/EpConform.Plugin.resources.dll",
     .name = {"EpConform.Plugin.resources", "de-DE", VERSION_ONE}},
    {.path = ASSEMBLY_PLUGIN_FOLDER "/fr-ca/EpConform.Plugin.resources.dll",
     .name = {"EpConform.Plugin.resources", "fr-CA", VERSION_ONE}},
};

assembly_text assembly_display_name(const assembly_name *name)
{
    char version[sizeof ", Version=65535.65535.65535.65535"] = "";
    if (name->has_version)
        snprintf(version, sizeof version, ", Version=%u.%u.%u.%u", name->version[0],
                 name->version[1], name->version[2], name->version[3]);
    assembly_text display;
    snprintf(display.text, sizeof display.text, "%s%s, Culture=%s, PublicKeyToken=%.16s",
             name->simple, version, name->culture[0] ? name->culture : "neutral",
             name->key_token ? name->key_token : "null");
    return display;
}

bool assembly_names_match(const assembly_name *first, const assembly_name *second)
{
    return strcasecmp(first->simple, second->simple) == 0 &&
           strcasecmp(first->culture, second->culture) == 0;
}

bool assembly_version_satisfies(const assembly_name *found, const assembly_name *wanted)
{
    for (int i = 0; wanted->has_version && i < ASSEMBLY_VERSION_PARTS; i++) {
        if (found->version[i] != wanted->version[i])
            return found->version[i] > wanted->version[i];
    }
    return true;
}

bool assembly_is_core_library(const assembly_name *name)
{
    return strcasecmp(name->simple, ASSEMBLY_CORE_LIBRARY) == 0;
}

bool assembly_is_core_satellite(const assembly_name *name)
{
    return strcasecmp(name->simple, ASSEMBLY_CORE_LIBRARY ASSEMBLY_SATELLITE_SUFFIX) == 0;
}

assembly_text assembly_path(const char *folder, const char *culture, const char *simple_name,
                            const char *extension)
{
    assembly_text path;
    snprintf(path.text, sizeof path.text, "%.128s/%.32s%s%.128s.%.8s", folder, culture,
             culture[0] ? "/" : "", simple_name, extension);
    return path;
}

assembly_text assembly_folder(const assembly_file *file)
{
    assembly_text folder;
    int length = (int)(strrchr(file->path, '/') - file->path);
    snprintf(folder.text, sizeof folder.text, "%.*s", length, file->path);
    return folder;
}

const assembly_file *assembly_file_at(const char *path)
{
    for (size_t i = 0; i < sizeof files / sizeof *files; i++) {
        if (strcmp(files[i].path, path) == 0)
            return &files[i];
    }
    return NULL;
}

const assembly_file *assembly_listed_file(const char *simple_name)
{
    for (size_t i = 0; i < sizeof files / sizeof *files; i++) {
        if (files[i].listed && strcasecmp(files[i].name.simple, simple_name) == 0)
            return &files[i];
    }
    return NULL;
}

const assembly_file *assembly_plugin_file(const char *simple_name)
{
    return assembly_file_at(assembly_path(ASSEMBLY_PLUGIN_FOLDER, "", simple_name, "dll").text);
}
