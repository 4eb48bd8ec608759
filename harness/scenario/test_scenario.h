// Scenarios from string literals, for the tests.
#ifndef SCENARIO_TEST_SCENARIO_H
#define SCENARIO_TEST_SCENARIO_H

#include "scenario/scenario.h"
#include "yaml/test_yaml.h"

// `content` needs no title, which is added as its last line.
bool test_scenario(const char *content, struct scenario *scenario, struct error *error);
// The first case of a scenario that must be sound.
const struct scenario_case *test_only_case(const char *content);
const struct definitions *test_definitions(void);

#endif
