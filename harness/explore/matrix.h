// A matrix is a scenario template, and axes whose values fill in its variables: for example, every
// action in every callback. Each is a file of fixtures/explore/matrices, and docs/explore.md has
// the format.
#ifndef EXPLORE_MATRIX_H
#define EXPLORE_MATRIX_H

#include "scenario/suite.h"

enum {
    MOST_AXES = 6,
    MOST_VALUES = 64, // of one axis
};

struct matrix_axis {
    const char *name;
    const struct node *values; // a mapping; the first is the simplest, and has the defaults
    unsigned weights[MOST_VALUES], total_weight;
    size_t features[MOST_VALUES]; // of each value but the first
};

// Combinations that mean nothing, or that a scenario of the suite already shows to fail.
struct matrix_exclusion {
    uint64_t values[MOST_AXES]; // a bit for each; 0 for any
    size_t feature;             // they are left out unless this is allowed; SIZE_MAX for always
};

struct matrix {
    const char *name;
    const struct node *document;
    unsigned weight;
    size_t feature;
    struct matrix_axis axes[MOST_AXES];
    size_t axis_count;
    ARRAY_OF(struct matrix_exclusion) exclusions;
};

// One value of each axis.
struct matrix_cell {
    const struct matrix *matrix; // NULL for a scenario of the model
    uint8_t values[MOST_AXES];
};

// Reads all but the features and exclusions.
bool matrix_parse(struct matrix *matrix, const struct node *document, struct error *error);
// Reads the axes of one row of `left-out`.
bool matrix_parse_exclusion(const struct matrix *matrix, const struct node *row,
                            struct matrix_exclusion *exclusion, struct error *error);

// The pairs of the first two axes' values, and the number of a cell's pair.
size_t matrix_pair_count(const struct matrix *matrix);
size_t matrix_pair_of(const struct matrix_cell *cell);
// The cell's scenario. Its nodes keep their places in the matrix's file.
const struct node *matrix_expand(const struct matrix_cell *cell, struct arena *arena,
                                 struct error *error);

#endif
