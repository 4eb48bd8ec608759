#include "nativeaot-like/image.h"

#include "host/clr/clr.h"
#include "host/clr/rundown.h"

#include <link.h>

enum {
    MODULE_KEYWORDS = CLR_KEYWORD_LOADER | CLR_KEYWORD_PERF_TRACK,
    MODULE_IS_NATIVE = 0x2,
    MAX_BUILD_ID = 64,
};

// What a tool needs to find the symbols of an address.
typedef struct {
    uintptr_t base;
    char build_id[2 * MAX_BUILD_ID + 1];
} image;

static eventpipe_event load_event = {CLR_EVENT(152, 3, LEVEL_INFORMATIONAL, MODULE_KEYWORDS)};
static eventpipe_event rundown_event = {CLR_EVENT(154, 3, LEVEL_INFORMATIONAL, MODULE_KEYWORDS)};

void image_register(void)
{
    clr_add_events(&load_event, 1);
    rundown_add_events(&rundown_event, 1);
}

static size_t padded(size_t size)
{
    return (size + 3) & ~(size_t)3;
}

static void find_build_id(image *self, const uint8_t *notes, size_t size)
{
    ElfW(Nhdr) note;
    for (size_t at = 0; at + sizeof note <= size; at += padded(note.n_descsz)) {
        memcpy(&note, notes + at, sizeof note);
        at += sizeof note + padded(note.n_namesz);
        if (note.n_type != NT_GNU_BUILD_ID || note.n_descsz > MAX_BUILD_ID)
            continue;
        for (size_t i = 0; i < note.n_descsz; i++)
            snprintf(self->build_id + 2 * i, 3, "%02X", notes[at + i]);
    }
}

// The program comes first, so this ends the iteration at once.
static int describe_program(struct dl_phdr_info *program, size_t size, void *context)
{
    (void)size;
    image *self = context;
    for (size_t i = 0; i < program->dlpi_phnum; i++) {
        const ElfW(Phdr) *segment = &program->dlpi_phdr[i];
        uintptr_t address = program->dlpi_addr + segment->p_vaddr;
        if (segment->p_type == PT_LOAD && !self->base)
            self->base = address;
        if (segment->p_type == PT_NOTE)
            find_build_id(self, (const uint8_t *)address, segment->p_memsz);
    }
    return 1;
}

static void write_module(eventpipe_rundown *rundown, const eventpipe_event *event)
{
    image self = {0};
    dl_iterate_phdr(describe_program, &self);
    EVENTPIPE_PAYLOAD(payload, EVENTS_PAYLOAD_CAPACITY);
    eventpipe_put_u64(&payload, self.base);
    eventpipe_put_u64(&payload, 0); // AssemblyID
    clr_put_module_file(&payload, MODULE_IS_NATIVE, "", host_program());
    clr_put_absent_pdbs(&payload);
    eventpipe_put_string(&payload, self.build_id);
    events_write_to(rundown, event, &payload);
}

void image_write_load(void)
{
    write_module(NULL, &load_event);
}

void image_write_rundown(eventpipe_rundown *rundown)
{
    write_module(rundown, &rundown_event);
}
