/* Prints the digest table. It is a plain program, since cross targets have no cmocka.
 *
 *   crosscheck [threads] [4|8] [upward]   the table: on 3 threads, so many lanes, rounding upward
 *   crosscheck isa                        the instruction set
 *   crosscheck save FILE                  saves the first case in mid-life
 *   crosscheck continue FILE...           for each snapshot, its row at "returned" */
#include "cases.h"
#include "row.h"

#include <fenv.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void step_to(bpt_universe *universe, uint32_t tick)
{
    must(bpt_universe_step(universe, tick - bpt_universe_tick(universe)));
}

/* A row at each milestone, and one a third of the way to it. */
static void print_case(const digest_case *which, const bpt_host *host, bpt_scene *scene,
                       bpt_renderer *renderer)
{
    bpt_universe *universe = case_create(which, host);
    for (bpt_milestone milestone = 0; milestone < BPT_MILESTONE_COUNT; milestone++) {
        const uint32_t end = bpt_universe_milestone_tick(universe, milestone);
        step_to(universe, (2 * bpt_universe_tick(universe) + end) / 3);
        print_row(which->name, universe, scene, renderer);
        step_to(universe, end);
        print_row(which->name, universe, scene, renderer);
    }
    bpt_universe_destroy(universe);
}

static void save(const char *path, const bpt_host *host)
{
    bpt_universe *universe = case_create(&CASES[0], host);
    /* An odd tick, between two rounds of mergers. */
    step_to(universe, bpt_universe_milestone_tick(universe, BPT_MILESTONE_SPACETIME) + 51);
    must(bpt_universe_save(universe, path));
    bpt_universe_destroy(universe);
}

static void continue_from(const char *path, const bpt_host *host, bpt_scene *scene,
                          bpt_renderer *renderer)
{
    bpt_universe *universe = NULL;
    must(bpt_universe_load(path, host, &universe));
    must(bpt_universe_run(universe, BPT_MILESTONE_RETURNED));
    print_row(CASES[0].name, universe, scene, renderer);
    bpt_universe_destroy(universe);
}

static bool given(char **words, const char *word)
{
    while (*++words)
        if (strcmp(*words, word) == 0) return true;
    return false;
}

int main(int count, char **words)
{
    bpt_host host = bpt_host_default();
    host.threads = given(words, "threads") ? 3 : 1;
    host.max_lanes = given(words, "4") ? 4 : given(words, "8") ? 8 : 0;
#ifdef FE_UPWARD
    if (given(words, "upward")) fesetround(FE_UPWARD);
#endif
    bpt_scene *scene = NULL;
    must(bpt_scene_create(&host, &scene));
    bpt_renderer *renderer = NULL;
    must(bpt_renderer_create(&host, &renderer));

    if (given(words, "isa")) {
        puts(bpt_instruction_set(&host));
    } else if (given(words, "save")) {
        save(words[count - 1], &host);
    } else if (given(words, "continue")) {
        for (int i = 2; i < count; i++) continue_from(words[i], &host, scene, renderer);
    } else {
        print_heading();
        for (const digest_case *which = CASES; which->name; which++)
            print_case(which, &host, scene, renderer);
    }
    bpt_renderer_destroy(renderer);
    bpt_scene_destroy(scene);
    return EXIT_SUCCESS;
}
