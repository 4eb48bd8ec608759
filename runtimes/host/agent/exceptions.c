// The verb `throw`, and the unhandled exception of `exit`.
#include "host/agent/verbs.h"
#include "host/agent/work.h"

#define INVALID_OPERATION_HRESULT 0x80131509U

typedef struct {
    const char *message;
    uint32_t count;
} throw_request;

static managed_type exception_type =
    CODE_CLASS(&code_core_library, "System.InvalidOperationException");
static managed_method throw_method =
    CODE_METHOD(&code_workloads, "Throw", "void  (int32,class System.String)");

static managed_exception create_exception(const char *message)
{
    code_load_type(&exception_type);
    return (managed_exception){&exception_type, message, INVALID_OPERATION_HRESULT, &throw_method};
}

static void throw_and_catch(void *context, uint32_t thread_index)
{
    (void)thread_index;
    const throw_request *wanted = context;
    MANAGED_CALL(&throw_method);
    for (uint32_t i = 0; i < wanted->count; i++) {
        managed_exception exception = create_exception(wanted->message);
        HOST_NOTIFY(exception_thrown, &exception);
        HOST_NOTIFY(exception_caught, &exception);
        managed_safepoint();
    }
}

void exceptions_throw_unhandled(void)
{
    MANAGED_CALL(&throw_method);
    managed_exception exception = create_exception("unhandled");
    HOST_NOTIFY(exception_thrown, &exception);
    fprintf(stderr, "Unhandled exception. %s: %s\n", exception.type->name, exception.message);
}

static void run_throw(request *self)
{
    throw_request wanted = {request_text(self, "message", "thrown"),
                            request_number(self, "count", 1, 0, REQUEST_MAX_COUNT)};
    work job = {throw_and_catch, &wanted, work_read_threads(self), work_read_depth(self)};
    if (request_accept(self))
        work_run(self, &job);
}

const verb exception_verbs[] = {{"throw", run_throw}, {0}};
