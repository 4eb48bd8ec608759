// Assembly names, and the assembly files that the agent protocol promises. The files are rows of a
// table: nothing is read from disk.
#ifndef BINDER_ASSEMBLY_H
#define BINDER_ASSEMBLY_H

#include <stdbool.h>
#include <stdint.h>

#define ASSEMBLY_APPLICATION_FOLDER "/agent"
#define ASSEMBLY_PLUGIN_FOLDER ASSEMBLY_APPLICATION_FOLDER "/plugins"
#define ASSEMBLY_CORE_LIBRARY "System.Private.CoreLib"
#define ASSEMBLY_SATELLITE_SUFFIX ".resources"

enum {
    ASSEMBLY_MAX_NAME = 128,
    ASSEMBLY_MAX_CULTURE = 32,
    ASSEMBLY_MAX_TEXT = 320, // holds any display name or path
    ASSEMBLY_VERSION_PARTS = 4,
};

typedef struct {
    char simple[ASSEMBLY_MAX_NAME];
    char culture[ASSEMBLY_MAX_CULTURE]; // empty for neutral
    bool has_version;
    uint16_t version[ASSEMBLY_VERSION_PARTS];
    const char *key_token; // NULL for none
} assembly_name;

typedef struct {
    const char *path;
    assembly_name name;
    bool listed;                        // among the application's assemblies
    bool is_framework_or_agent;         // loaded before the program starts
    const assembly_name *references[3]; // what its code needs, up to the first NULL
} assembly_file;

typedef struct {
    char text[ASSEMBLY_MAX_TEXT];
} assembly_text;

// `Name, Version=1.0.0.0, Culture=neutral, PublicKeyToken=null`
assembly_text assembly_display_name(const assembly_name *name);
// The same name and culture, whatever the versions.
bool assembly_names_match(const assembly_name *first, const assembly_name *second);
bool assembly_version_satisfies(const assembly_name *found, const assembly_name *wanted);
bool assembly_is_core_library(const assembly_name *name);
bool assembly_is_core_satellite(const assembly_name *name);

// `FOLDER[/CULTURE]/NAME.EXTENSION`
assembly_text assembly_path(const char *folder, const char *culture, const char *simple_name,
                            const char *extension);
assembly_text assembly_folder(const assembly_file *file);

// These return NULL if there is no such file.
const assembly_file *assembly_file_at(const char *path);
const assembly_file *assembly_listed_file(const char *simple_name);
const assembly_file *assembly_plugin_file(const char *simple_name);

#endif
