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

static void print_names(const char *label, const struct explore_data *data,
                        const struct features *features, size_t most)
{
    size_t count = 0;
    for (size_t i = 0; i < MOST_FEATURES; i++) {
        if (!features->has[i] || count++ >= most)
            continue;
        fputs(count == 1 ? label : ", ", stdout);
        text_print_safely(stdout, data->features[i].name);
    }
    if (count > most)
        printf(" and %zu more", count - most);
    if (count > 0)
        puts(".");
}

// Takes the values of a matrix that cannot run at all out of `unsupported`.
static void print_matrix(const struct matrix *matrix, const struct matrix_counts *counts,
                         struct features *unsupported)
{
    if (unsupported->has[matrix->feature]) {
        for (size_t i = 0; i < matrix->axis_count; i++) {
            for (size_t j = 1; j < matrix->axes[i].values->count; j++)
                unsupported->has[matrix->axes[i].features[j]] = false;
        }
        return;
    }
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
    struct features undrawn = {0}, unsupported = targets->unsupported;
    size_t drawn = 0, possible = 0;
    for (size_t i = 0; i < MOST_FEATURES; i++) {
        // The scenario of a combination that a matrix leaves out is not itself searched.
        unsupported.has[i] &= data->features[i].name && !strchr(data->features[i].name, '/');
        if (!data->features[i].name || data->features[i].is_outside_model)
            continue;
        possible += targets->allowed.has[i];
        drawn += exercised->features.has[i];
        unsupported.has[i] &= data->model_weight > 0;
        undrawn.has[i] =
            data->model_weight > 0 && targets->allowed.has[i] && !exercised->features.has[i];
    }
    puts("Exercised:");
    if (data->model_weight > 0)
        printf("  %-18s %6" PRIu64 " scenarios, %zu of %zu features\n", MODEL_NAME,
               exercised->model_scenarios, drawn, possible);
    for (size_t i = 0; i < data->matrix_count; i++)
        print_matrix(&data->matrices[i], &exercised->matrices[i], &unsupported);
    for (size_t i = 1; i < data->condition_count; i++)
        printf("%s%s %" PRIu64 "%s", i == 1 ? "Scenarios under conditions: " : "",
               data->conditions[i].name, exercised->conditions[i],
               i + 1 < data->condition_count ? ", " : ".\n");
    if (targets->undrawn_conditions.length > 0)
        printf("Conditions that the target cannot have, or that need --condition: %s.\n",
               text_string(&targets->undrawn_conditions));
    print_names("Not drawn yet: ", data, &undrawn, MOST_NAMED);
    print_names("Left out because the target lacks a capability: ", data, &unsupported,
                MOST_FEATURES);
    if (targets->left_out.length > 0)
        printf("Left out because of known failures: %s.\n", text_string(&targets->left_out));
}
