// The glibc symbols that GCC's libstdc++ and libgcc_s need, and that musl lacks.
#include <link.h>
#include <locale.h>
#include <pthread.h>
#include <stdint.h>
#include <stdlib.h>
#include <time.h>

// glibc's struct dl_find_object on x64. The unwinder reads only `eh_frame`.
struct found_object {
    unsigned long long flags;
    uintptr_t start, end, link_map, eh_frame;
};

struct search {
    uintptr_t address, eh_frame;
};

char is_single_threaded __asm__("__libc_single_threaded");
unsigned cpu_model[4] __asm__("__cpu_model");
int read_cpu_model(void) __asm__("__cpu_indicator_init");
uint32_t random_number(void) __asm__("arc4random");
size_t format_time(char *out, size_t size, const char *format, const struct tm *time,
                   locale_t locale) __asm__("__strftime_l");
int at_thread_exit(void (*destroy)(void *), void *object,
                   void *library) __asm__("__cxa_thread_atexit_impl");
int find_object(void *address, struct found_object *found) __asm__("_dl_find_object");

int read_cpu_model(void)
{
    return 0;
}

uint32_t random_number(void)
{
    return (uint32_t)mrand48();
}

size_t format_time(char *out, size_t size, const char *format, const struct tm *time,
                   locale_t locale)
{
    size_t (*format_in)(char *, size_t, const char *, const struct tm *, locale_t) = strftime_l;
    return format_in(out, size, format, time, locale);
}

// The runtime learns from such a destructor that a thread has ended.
struct destructor {
    void (*destroy)(void *);
    void *object;
    struct destructor *next;
};

static pthread_key_t destructors;

static void destroy_all(void *first)
{
    for (struct destructor *at = first, *next; at; at = next) {
        next = at->next;
        at->destroy(at->object);
        free(at);
    }
}

__attribute__((constructor)) static void make_key(void)
{
    pthread_key_create(&destructors, destroy_all);
}

int at_thread_exit(void (*destroy)(void *), void *object, void *library)
{
    (void)library;
    struct destructor *added = malloc(sizeof *added);
    if (!added)
        return -1;
    *added = (struct destructor){destroy, object, pthread_getspecific(destructors)};
    return pthread_setspecific(destructors, added);
}

static int look_in(struct dl_phdr_info *library, size_t size, void *context)
{
    (void)size;
    struct search *search = context;
    int holds_address = 0;
    for (size_t i = 0; i < library->dlpi_phnum; i++) {
        const ElfW(Phdr) *segment = &library->dlpi_phdr[i];
        uintptr_t start = library->dlpi_addr + segment->p_vaddr;
        holds_address |= segment->p_type == PT_LOAD && search->address - start < segment->p_memsz;
        if (segment->p_type == PT_GNU_EH_FRAME)
            search->eh_frame = start;
    }
    if (!holds_address)
        search->eh_frame = 0;
    return holds_address;
}

int find_object(void *address, struct found_object *found)
{
    struct search search = {.address = (uintptr_t)address};
    if (!dl_iterate_phdr(look_in, &search))
        return -1;
    *found = (struct found_object){.eh_frame = search.eh_frame};
    return 0;
}
