// Loader, type and JIT events.
#include "host/clr/clr.h"

enum {
    ASSEMBLY_LOAD,
    ASSEMBLY_UNLOAD,
    MODULE_LOAD,
    MODULE_UNLOAD,
    DOMAIN_MODULE_LOAD,
    TYPE_LOAD_START,
    TYPE_LOAD_STOP,
    JITTING_STARTED,
    METHOD_LOAD,
    METHOD_LOAD_VERBOSE,
    IL_MAP,
};

enum {
    MODULE_KEYWORDS = CLR_KEYWORD_LOADER | CLR_KEYWORD_PERF_TRACK,
    METHOD_KEYWORDS = CLR_KEYWORD_JIT | CLR_KEYWORD_NGEN,
    ASSEMBLY_IS_COLLECTIBLE = 0x8,
    MODULE_HAS_MANIFEST = 0x8,
    METHOD_IS_GENERIC = 0x2,
    METHOD_IS_JITTED = 0x8,
    TYPE_FULLY_LOADED = 5,
    IL_SIZE = 16,
};
#define KEYWORD_TYPE_DIAGNOSTIC 0x8000000000

static eventpipe_event events[] = {
    [ASSEMBLY_LOAD] = {CLR_EVENT(154, 1, LEVEL_INFORMATIONAL, CLR_KEYWORD_LOADER)},
    [ASSEMBLY_UNLOAD] = {CLR_EVENT(155, 1, LEVEL_INFORMATIONAL, CLR_KEYWORD_LOADER)},
    [MODULE_LOAD] = {CLR_EVENT(152, 2, LEVEL_INFORMATIONAL, MODULE_KEYWORDS)},
    [MODULE_UNLOAD] = {CLR_EVENT(153, 2, LEVEL_INFORMATIONAL, MODULE_KEYWORDS)},
    [DOMAIN_MODULE_LOAD] = {CLR_EVENT(151, 1, LEVEL_INFORMATIONAL, CLR_KEYWORD_LOADER)},
    [TYPE_LOAD_START] = {CLR_EVENT(73, 0, LEVEL_INFORMATIONAL, KEYWORD_TYPE_DIAGNOSTIC)},
    [TYPE_LOAD_STOP] = {CLR_EVENT(74, 0, LEVEL_INFORMATIONAL, KEYWORD_TYPE_DIAGNOSTIC)},
    [JITTING_STARTED] = {CLR_EVENT(145, 1, LEVEL_VERBOSE, CLR_KEYWORD_JIT)},
    [METHOD_LOAD] = {CLR_EVENT(141, 1, LEVEL_INFORMATIONAL, METHOD_KEYWORDS), .no_stack = true},
    [METHOD_LOAD_VERBOSE] = {CLR_EVENT(143, 1, LEVEL_INFORMATIONAL, METHOD_KEYWORDS),
                             .no_stack = true},
    [IL_MAP] = {CLR_EVENT(190, 1, LEVEL_VERBOSE, CLR_KEYWORD_IL_MAP)},
};

void clr_code_register(void)
{
    clr_add_events(events, COUNT_OF(events));
}

void clr_put_assembly(eventpipe_payload *payload, const managed_assembly *assembly)
{
    char name[CODE_NAME_CAPACITY];
    events_put_id(payload, assembly);
    events_put_id(payload, &code_domain);
    eventpipe_put_u64(payload, 0); // BindingID
    eventpipe_put_u32(payload, assembly->collectible ? ASSEMBLY_IS_COLLECTIBLE : 0);
    eventpipe_put_string(payload, code_assembly_name(assembly, name));
    clr_put_instance(payload);
}

void clr_put_module_file(eventpipe_payload *payload, uint32_t flags, const char *il_path,
                         const char *native_path)
{
    eventpipe_put_u32(payload, flags);
    eventpipe_put_u32(payload, 0); // Reserved1
    eventpipe_put_string(payload, il_path);
    eventpipe_put_string(payload, native_path);
    clr_put_instance(payload);
}

// The signature, age and path of the managed symbol file, then of the native one.
void clr_put_absent_pdbs(eventpipe_payload *payload)
{
    static const uint8_t absent[2 * (sizeof(eventpipe_guid) + 4 + 2)];
    eventpipe_put_bytes(payload, absent, sizeof absent);
}

void clr_put_module(eventpipe_payload *payload, const managed_assembly *assembly)
{
    char path[CODE_NAME_CAPACITY];
    events_put_id(payload, &assembly->module);
    events_put_id(payload, assembly);
    clr_put_module_file(payload, MODULE_HAS_MANIFEST, code_assembly_path(assembly, path), "");
    clr_put_absent_pdbs(payload);
}

void clr_put_domain_module(eventpipe_payload *payload, const managed_assembly *assembly)
{
    char path[CODE_NAME_CAPACITY];
    events_put_id(payload, &assembly->module);
    events_put_id(payload, assembly);
    events_put_id(payload, &code_domain);
    clr_put_module_file(payload, MODULE_HAS_MANIFEST, code_assembly_path(assembly, path), "");
}

static void write_assembly(int event, const managed_assembly *assembly)
{
    if (!eventpipe_enabled(&events[event]))
        return;
    EVENTPIPE_PAYLOAD(payload, EVENTS_PAYLOAD_CAPACITY);
    if (event == DOMAIN_MODULE_LOAD)
        clr_put_domain_module(&payload, assembly);
    else if (event == MODULE_LOAD || event == MODULE_UNLOAD)
        clr_put_module(&payload, assembly);
    else
        clr_put_assembly(&payload, assembly);
    eventpipe_write(&events[event], &payload);
}

void clr_write_assembly_load(const managed_assembly *assembly)
{
    write_assembly(ASSEMBLY_LOAD, assembly);
}

void clr_write_module_load(const managed_assembly *assembly)
{
    write_assembly(MODULE_LOAD, assembly);
    write_assembly(DOMAIN_MODULE_LOAD, assembly);
}

void clr_assembly_loaded(const managed_assembly *assembly)
{
    clr_write_assembly_load(assembly);
    clr_write_module_load(assembly);
}

void clr_assembly_unloaded(const managed_assembly *assembly)
{
    write_assembly(MODULE_UNLOAD, assembly);
    write_assembly(ASSEMBLY_UNLOAD, assembly);
}

void clr_type_loaded(const managed_type *type)
{
    static uint32_t load_number; // guarded by the code lock
    load_number++;

    EVENTPIPE_PAYLOAD(payload, EVENTS_PAYLOAD_CAPACITY);
    eventpipe_put_u32(&payload, load_number);
    clr_put_instance(&payload);
    eventpipe_write(&events[TYPE_LOAD_START], &payload);
    if (type->broken)
        return;
    eventpipe_put_u16(&payload, TYPE_FULLY_LOADED);
    events_put_id(&payload, type);
    eventpipe_put_string(&payload, type->name);
    eventpipe_write(&events[TYPE_LOAD_STOP], &payload);
}

static void put_method_names(eventpipe_payload *payload, const managed_method *method)
{
    eventpipe_put_string(payload, method->type->name);
    eventpipe_put_string(payload, method->name);
    eventpipe_put_string(payload, method->signature);
}

void clr_put_method(eventpipe_payload *payload, const managed_method *method, bool with_names)
{
    events_put_id(payload, method);
    events_put_id(payload, &method->type->assembly->module);
    eventpipe_put_u64(payload, method->address);
    eventpipe_put_u32(payload, CODE_METHOD_SIZE);
    eventpipe_put_u32(payload, method->token);
    eventpipe_put_u32(payload,
                      METHOD_IS_JITTED | (method->arguments.count ? METHOD_IS_GENERIC : 0));
    if (with_names)
        put_method_names(payload, method);
    clr_put_instance(payload);
}

void clr_put_il_map(eventpipe_payload *payload, const managed_method *method)
{
    events_put_id(payload, method);
    eventpipe_put_u64(payload, 0); // ReJITID
    eventpipe_put_u8(payload, 0);  // MethodExtent
    eventpipe_put_u16(payload, 2); // entries: all IL offsets, then all native offsets
    eventpipe_put_u32(payload, 0);
    eventpipe_put_u32(payload, IL_SIZE / 2);
    eventpipe_put_u32(payload, 0);
    eventpipe_put_u32(payload, CODE_CALL_OFFSET);
    clr_put_instance(payload);
    eventpipe_put_u64(payload, 0); // ILVersionID
}

void clr_method_compiling(const managed_method *method)
{
    EVENTPIPE_PAYLOAD(payload, EVENTS_PAYLOAD_CAPACITY);
    events_put_id(&payload, method);
    events_put_id(&payload, &method->type->assembly->module);
    eventpipe_put_u32(&payload, method->token);
    eventpipe_put_u32(&payload, IL_SIZE);
    put_method_names(&payload, method);
    clr_put_instance(&payload);
    eventpipe_write(&events[JITTING_STARTED], &payload);
}

void clr_method_compiled(const managed_method *method)
{
    if (method->broken)
        return;
    // Both events have level 4, but the one with names takes the other's place at level 5.
    bool verbose = eventpipe_enabled(&events[JITTING_STARTED]);
    EVENTPIPE_PAYLOAD(payload, EVENTS_PAYLOAD_CAPACITY);
    clr_put_method(&payload, method, verbose);
    eventpipe_write(&events[verbose ? METHOD_LOAD_VERBOSE : METHOD_LOAD], &payload);

    payload.size = 0;
    clr_put_il_map(&payload, method);
    eventpipe_write(&events[IL_MAP], &payload);
}
