// A dump is an ELF core file with one note, which names the process. It holds no memory, because
// there is no managed heap to look at.
#include "coreclr-like/commands/commands.h"

#include <errno.h>
#include <link.h>
#include <sys/procfs.h>
#include <unistd.h>

enum {
    DUMP_NORMAL = 1,
    DUMP_FULL = 4,
};

typedef struct {
    ElfW(Ehdr) header;
    ElfW(Phdr) segment;
    ElfW(Nhdr) note;
    char note_name[8];
    char process[sizeof(prpsinfo_t)]; // a note is aligned to 4 bytes only
} core_file;

// The linker's name for this program's own header, which has the CPU and the byte order.
extern const ElfW(Ehdr) own_header __asm__("__ehdr_start");

static void describe_process(core_file *core)
{
    core->header = (ElfW(Ehdr)){.e_type = ET_CORE,
                                .e_machine = own_header.e_machine,
                                .e_version = EV_CURRENT,
                                .e_phoff = offsetof(core_file, segment),
                                .e_ehsize = sizeof core->header,
                                .e_phentsize = sizeof core->segment,
                                .e_phnum = 1};
    memcpy(core->header.e_ident, own_header.e_ident, EI_NIDENT);
    core->segment = (ElfW(Phdr)){
        .p_type = PT_NOTE,
        .p_offset = offsetof(core_file, note),
        .p_filesz = sizeof core->note + sizeof core->note_name + sizeof core->process,
        .p_align = 4,
    };
    core->note = (ElfW(Nhdr)){sizeof "CORE", sizeof core->process, NT_PRPSINFO};
    memcpy(core->note_name, "CORE", sizeof "CORE");
    prpsinfo_t process = {.pr_pid = getpid(), .pr_ppid = getppid()};
    snprintf(process.pr_fname, sizeof process.pr_fname, "%s", host.name);
    memcpy(core->process, &process, sizeof process);
}

uint32_t dump_write(eventpipe_request *command)
{
    if (!command->path || command->type < DUMP_NORMAL || command->type > DUMP_FULL)
        return EVENTPIPE_FAIL;
    static core_file core;
    describe_process(&core);
    FILE *file = fopen(command->path, "we");
    bool written = file && fwrite(&core, sizeof core, 1, file) == 1;
    if (file && fclose(file) == 0 && written)
        return EVENTPIPE_OK;
    snprintf(command->failure, sizeof command->failure, "cannot write '%.180s': %s", command->path,
             strerror(errno));
    return EVENTPIPE_FAIL;
}
