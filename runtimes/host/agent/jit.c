// Methods and types that nothing else uses, so that their compiling and loading can be watched.
#include "host/agent/verbs.h"

#define VARIANTS "plain|generic|broken"

static managed_type int32_type = {
    .assembly = &code_core_library, .name = "System.Int32", .element_type = ELEMENT_TYPE_INT32};
static managed_type int64_type = {
    .assembly = &code_core_library, .name = "System.Int64", .element_type = ELEMENT_TYPE_INT64};
static managed_type *const int_and_long[] = {&int32_type, &int64_type};

static managed_type compiled_type = CODE_CLASS(&code_agent, "EpConform.Agent.Compiled");

static managed_method methods[] = {
    CODE_METHOD(&compiled_type, "Plain", "int32  ()"),
    {.type = &compiled_type,
     .name = "Generic",
     .signature = "generic int32  ()",
     .arguments = {int_and_long, COUNT_OF(int_and_long)}},
    {.type = &compiled_type, .name = "Broken", .signature = "int32  ()", .broken = true},
};

static managed_type types[] = {
    CODE_CLASS(&code_agent, "EpConform.Agent.PlainType"),
    {.assembly = &code_agent,
     .name = "EpConform.Agent.GenericType`2[System.Int32,System.Int64]",
     .element_type = ELEMENT_TYPE_GENERIC_INSTANCE,
     .arguments = {int_and_long, COUNT_OF(int_and_long)}},
    {.assembly = &code_agent,
     .name = "EpConform.Agent.BrokenType",
     .element_type = ELEMENT_TYPE_CLASS,
     .broken = true},
};

static void run_jit(request *self)
{
    managed_method *method = &methods[request_choice(self, "method", VARIANTS)];
    if (!request_accept(self))
        return;
    bool compiled = code_compile(method);
    if (compiled) {
        MANAGED_CALL(method);
    }
    request_answer_flag(self, "compiled", compiled);
}

static void run_load_type(request *self)
{
    managed_type *type = &types[request_choice(self, "type", VARIANTS)];
    if (request_accept(self))
        request_answer_flag(self, "loaded", code_load_type(type));
}

const verb jit_verbs[] = {{"jit", run_jit}, {"load-type", run_load_type}, {0}};
