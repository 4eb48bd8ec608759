// Loading assemblies, through handlers that fail, succeed or load something else.
#include "explore/model_state.h"

static const struct event_descriptor binder = {PROVIDER_RUNTIME, 4, 0x4, 0};

enum answer {
    NO_HANDLER,
    NOTHING,
    PLUGIN,
    THROWS,
    ANSWERS
};
enum assembly {
    MISSING,
    LISTED,
    PLUGIN_FILE,
    ASSEMBLIES
};

struct load {
    enum assembly assembly;
    bool is_custom, nests;
    enum answer on_load, on_resolving;
    unsigned threads;

    // What the rules then predict.
    const char *stages;
    bool succeeds, throws, is_cached, reaches_domain;
    unsigned handlers_run, resolving_events;
};

// True if the handler settles the load.
static bool run_handler(struct load *load, enum answer answer)
{
    load->handlers_run += answer != NO_HANDLER;
    load->throws = answer == THROWS;
    load->succeeds = answer == PLUGIN && load->assembly == PLUGIN_FILE;
    return load->throws || load->succeeds;
}

static void resolve(struct model *model, struct load *load)
{
    load->is_cached = !load->is_custom && load->assembly == LISTED && model->has_loaded_listed;
    load->stages =
        load->is_custom ? "FindInLoadContext, AssemblyLoadContextLoad" : "FindInLoadContext";
    if (run_handler(load, load->on_load))
        return;
    load->stages = model_format(model, "%s, %s", load->stages,
                                load->is_custom ? "DefaultAssemblyLoadContextFallback"
                                                : "ApplicationAssemblies");
    load->succeeds = load->assembly == LISTED;
    if (load->succeeds)
        return;
    load->stages = model_format(model, "%s, AssemblyLoadContextResolvingEvent", load->stages);
    load->resolving_events = load->on_resolving == NOTHING || load->on_resolving == PLUGIN;
    if (run_handler(load, load->on_resolving))
        return;
    load->stages = model_format(model, "%s, AppDomainAssemblyResolveEvent", load->stages);
    load->reaches_domain = true;
}

static void add_handler(struct model *model, const struct load *load, const char *on,
                        enum answer answer, const char *context)
{
    static const char *const results[] = {[NOTHING] = "\"null\"", "plugin", "throw"};
    if (answer != NO_HANDLER)
        add_agent_step(model, "handlers",
                       model_format(model, "handler: {on: %s, context: %s, result: %s%s}", on,
                                    context, results[answer],
                                    load->nests ? ", nested: Inner" : ""));
}

static void expect_events(struct model *model, const struct load *load, struct model_step *during,
                          const char *name, const char *context)
{
    unsigned loads = load->threads ? load->threads : 1;
    // A handler's own load by path has a version in its name.
    const char *asked =
        model_format(model, "AssemblyName: {matches: \"%s[0-9]*, Culture.*\"}", name);
    const char *here =
        load->is_custom
            ? model_format(model, "%s, AssemblyLoadContext: {contains: %s}", asked, context)
            : asked;
    expect_in_each(
        model, binder, during, "load-pairs", "pairs",
        "start: AssemblyLoadStart, stop: AssemblyLoadStop, by: $activity, same: "
        "[AssemblyName, AssemblyLoadContext], inner: [ResolutionAttempted, KnownPathProbed]");
    expect_in_each(model, binder, during, "load-outcome", "count",
                   model_format(model, "of: AssemblyLoadStop, where: {%s, Success: %s}, equals: %u",
                                here, load->succeeds ? "true" : "false", loads));
    if (load->nests)
        expect_in_each(model, binder, during, "load-pairs", "count",
                       model_format(model,
                                    "of: AssemblyLoadStart, where: {AssemblyName: {starts-with: "
                                    "\"Inner,\"}}, equals: %u",
                                    load->handlers_run * loads));
    expect_in_each(
        model, binder, during, "handlers", "count",
        model_format(model,
                     "of: AssemblyLoadContextResolvingHandlerInvoked, where: {%s}, equals: %u",
                     asked, load->resolving_events * loads));
    expect_in_each(
        model, binder, during, "handlers", "count",
        model_format(model, "of: AppDomainAssemblyResolveHandlerInvoked, where: {%s}, equals: %u",
                     asked, load->reaches_domain ? model->domain_handlers * loads : 0));
    if (load->throws)
        expect_in_each(
            model, binder, during, "failing-handler", "count",
            model_format(model,
                         "of: ResolutionAttempted, where: {%s, Result: Exception}, equals: %u",
                         here, loads));
    if (load->assembly == MISSING && load->reaches_domain)
        expect_in_each(
            model, binder, during, "probes", "fields",
            model_format(
                model,
                "of: KnownPathProbed, where: {FilePath: {contains: %s}}, are: {Result: {not: 0}}",
                name));
    if (load->is_cached)
        expect_in_each(model, binder, during, "load-cache", "values",
                       "of: AssemblyLoadStop, field: Cached, are: [true]");
    else if (load->is_custom || load->assembly != LISTED)
        expect_in_each(
            model, binder, during, "load-stages", "values",
            model_format(
                model, "of: ResolutionAttempted, where: {%s}, per: thread, field: Stage, are: [%s]",
                here, load->stages));
}

void act_load(struct model *model)
{
    static const char *const names[] = {[LISTED] = "EpConform.Listed", "EpConform.Plugin"};
    struct load load = {.assembly = pick(model, ASSEMBLIES)};
    load.is_custom = pick(model, 3) > 0;
    load.on_load = pick(model, ANSWERS);
    load.on_resolving = pick(model, ANSWERS);
    load.nests = sometimes(model, 2);
    bool adds_domain_handler = sometimes(model, 4);
    load.threads = pick_threads(model);
    // A workload's load leaves the binder in a state that the model does not follow.
    if (!model->has_loads && is_claimed(model, "loads"))
        return;
    if (!uses(model, "load"))
        return;
    model->has_loads = true;
    claim_exclusive(model, "loads");
    load.is_custom = load.is_custom && uses(model, "handlers");
    if (!load.is_custom) {
        // Its handlers would stay for all later loads.
        load.on_load = load.on_resolving = NO_HANDLER;
        load.nests = false;
        load.assembly = load.assembly == LISTED ? LISTED : MISSING;
    }
    if (load.assembly != MISSING)
        load.threads = 0;
    resolve(model, &load);

    session_for(model, binder);
    const char *context =
        load.is_custom ? model_format(model, "custom%zu", model->steps.count) : "default";
    if (load.is_custom)
        add_agent_step(model, "load-stages", model_format(model, "context: {name: %s}", context));
    add_handler(model, &load, "load", load.on_load, context);
    add_handler(model, &load, "resolving", load.on_resolving, context);
    if (adds_domain_handler && uses(model, "handlers")) {
        add_agent_step(model, "handlers", "handler: {on: assembly-resolve}");
        model->domain_handlers++;
    }
    // A context remembers a failure, so each missing name is new.
    const char *name = load.assembly == MISSING
                           ? model_format(model, "Missing%zux", model->steps.count)
                           : names[load.assembly];
    struct model_step *loading = add_agent_step(
        model, "load-outcome",
        model_format(model, "load: {name: \"%s%s\", context: %s%s}", name,
                     load.threads ? "{thread}" : "", context, with_threads(model, load.threads)));
    loading->reply = load.succeeds ? "failed: 0" : "loaded: 0";
    expect_events(model, &load, loading, name, context);
    model->has_loaded_listed |= !load.is_custom && load.assembly == LISTED;
    model->activity = NULL;
}
