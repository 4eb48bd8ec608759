// Counts what a search has run, and prints the totals.
#include "explore/exercised.h"

#include <inttypes.h>
#include <string.h>

enum {
    MOST_NAMED = 12
};

void exercised_note(struct exercised *exercised, const struct trial *trial)
{
    const struct matrix_cell *cell = &trial->input.cell;
    for (size_t i = 0; i < MOST_FEATURES; i++)
        exercised->features.has[i] |= trial->generated.used.has[i];
    exercised->conditions[trial->input.condition]++;
    if (!cell->matrix) {
        exercised->model_scenarios++;
        return;
    }
    struct matrix_counts *counts = &exercised->matrices[cell->matrix - trial->input.data->matrices];
    counts->scenarios++;
    counts->has_pair[matrix_pair_of(cell)] = true;
}

// Prints nothing if the record has no keys.
static void print_keys(const char *label, const struct record *names, size_t most)
{
    size_t count = names->entries.count;
    for (size_t i = 0; i < count && i < most; i++) {
        fputs(i == 0 ? label : ", ", stdout);
        text_print_safely(stdout, names->entries.items[i].key);
    }
    if (count > most)
        printf(" and %zu more", count - most);
    if (count > 0)
        puts(".");
}

static void print_matrix(const struct matrix *matrix, const struct matrix_counts *counts)
{
    size_t pairs = 0;
    for (size_t i = 0; i < matrix_pair_count(matrix); i++)
        pairs += counts->has_pair[i];
    printf("  %-18s %6" PRIu64 " scenarios, %zu of %zu pairs of %s and %s\n", matrix->name,
           counts->scenarios, pairs, matrix_pair_count(matrix), matrix->axes[0].name,
           matrix->axes[1].name);
}

void exercised_print(const struct exercised *exercised, const struct explore_targets *targets)
{
    const struct explore_data *data = &targets->data;
    struct record undrawn = {0}, unsupported = {0};
    size_t drawn = 0, possible = 0;
    for (size_t i = 0; i < MOST_FEATURES; i++) {
        const struct feature *feature = &data->features[i];
        if (!feature->name)
            continue;
        bool is_of_model = !feature->is_outside_model && data->model_weight > 0;
        // The values of a matrix that cannot run at all are not worth naming.
        bool is_of_matrix =
            feature->matrix &&
            (i == feature->matrix->feature || !targets->unsupported.has[feature->matrix->feature]);
        if (targets->unsupported.has[i] && (is_of_model || is_of_matrix))
            record_set(&unsupported, feature->name, "");
        if (is_of_model && targets->allowed.has[i] && !exercised->features.has[i])
            record_set(&undrawn, feature->name, "");
        possible += is_of_model && targets->allowed.has[i];
        drawn += is_of_model && exercised->features.has[i];
    }
    puts("Exercised:");
    if (data->model_weight > 0)
        printf("  %-18s %6" PRIu64 " scenarios, %zu of %zu features\n", MODEL_NAME,
               exercised->model_scenarios, drawn, possible);
    for (size_t i = 0; i < data->matrix_count; i++) {
        if (!targets->unsupported.has[data->matrices[i].feature])
            print_matrix(&data->matrices[i], &exercised->matrices[i]);
    }
    for (size_t i = 1; i < data->condition_count; i++)
        printf("%s%s %" PRIu64 "%s", i == 1 ? "Scenarios under conditions: " : "",
               data->conditions[i].name, exercised->conditions[i],
               i + 1 < data->condition_count ? ", " : ".\n");
    print_keys("Conditions that the target cannot have, or that need --condition: ",
               &targets->unused_conditions, SIZE_MAX);
    print_keys("Not generated yet: ", &undrawn, MOST_NAMED);
    print_keys("Left out because the target lacks a capability: ", &unsupported, SIZE_MAX);
    print_keys("Left out because of known failures: ", &targets->left_out, SIZE_MAX);
    record_free(&undrawn);
    record_free(&unsupported);
}
