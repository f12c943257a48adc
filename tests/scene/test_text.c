/* The readouts, word for word. */
#include "scene/scene.h"
#include "scene/text/format.h"
#include "shots.h"
#include "support/comma_locale.h"

#include <stdio.h>

/* Ticks of a universe of model level 4. */
enum { SPACETIME = BIRTH + 32, FINAL_WELL = BIRTH + 128, RETURNED = FINAL_WELL + 32 };

static char text[BPT_TEXT_SIZE];

static const char *read_scene(const bpt_scene *scene, bpt_readout readout)
{
    assert_ok(bpt_scene_text(scene, readout, text));
    return text;
}

static bpt_scene *scene_at(uint32_t tick, const char *settings)
{
    bpt_universe *universe = universe_after(tick, settings);
    bpt_scene *scene = scene_of(universe);
    bpt_universe_destroy(universe);
    return scene;
}

static const char *read_at(uint32_t tick, const char *settings, bpt_readout readout)
{
    bpt_scene *scene = scene_at(tick, settings);
    read_scene(scene, readout);
    bpt_scene_destroy(scene);
    return text;
}

static void numbers_are_short_and_the_same_in_any_locale(void **state)
{
    (void)state;
    assert_int_equal(enter_comma_locale(state), 0);
    const double counts[] = {0, 0.6, 999.4, 1002, 999999, 999999.5, 1.24e22, 9.94e9, 9.96e9, NAN};
    text_buffer out = text_begin(text);
    for (size_t i = 0; i < COUNT_OF(counts); i++) text_append_count(&out, "", counts[i], " ");
    text_append_amount(&out, "", 0.26, " ");
    text_append_amount(&out, "", 99.96, " ");
    text_append_percent(&out, "", 0.625, "");
    assert_string_equal(text, "0 1 999 1,002 999,999 1.0e6 1.2e22 9.9e9 1.0e10 0 0.3 100 63%");
    assert_int_equal(leave_comma_locale(state), 0);
}

static void the_stars_line_says_why_there_are_none(void **state)
{
    (void)state;
    assert_string_equal(read_at(100, SMALL, BPT_READOUT_STARS),
                        "Stars: none before the Physical Nova");
    assert_string_equal(read_at(BIRTH, SMALL, BPT_READOUT_STARS),
                        "Stars: none yet · the gas is still too warm to collapse");
    assert_string_equal(
        read_at(SPACETIME, SMALL "level=22", BPT_READOUT_STARS),
        "Stars: none: gravity outweighs the electric force between protons at this level");
    assert_string_equal(read_at(SPACETIME, SMALL "stars=false", BPT_READOUT_STARS),
                        "Stars: none: they are switched off");
}

static void the_stars_line_gives_the_true_count_of_each_kind(void **state)
{
    (void)state;
    bpt_scene *scene = scene_at(SPACETIME, SMALL);
    bpt_stats *stats = &scene->capture.stats;
    scene->capture.scale.star_mult = 1000;
    for (uint32_t kind = 0; kind < BPT_KIND_COUNT; kind++) stats->kinds[kind] = kind + 1;
    stats->supernovae = 2500;
    stats->true_stars_shining = 47000;
    assert_string_equal(read_scene(scene, BPT_READOUT_STARS),
                        "Stars: 47,000 shining · O 1,000 B 2,000 A 3,000 F 4,000 G 5,000 K 6,000 "
                        "M 7,000 · brown dwarfs 8,000 · giants 19,000 · white dwarfs 11,000 · "
                        "neutron stars 12,000 · supernovae 2.5e6 · stellar wells 13,000");
    bpt_scene_destroy(scene);
}

static void the_epoch_line_and_the_banners_tell_the_story(void **state)
{
    (void)state;
    const struct {
        uint32_t tick;
        const char *epoch, *banner;
    } story[] = {
        {0, "the Pulsecore fills, 0%", "Null Nova · space is made\nHarmonic 1 · Toroidal Genesis"},
        {48, "the Pulsecore fills, 50%", ""},
        {DATA_NOVA, "the data roams the scaffold at light speed",
         "Data Nova · the data erupts\nHarmonic 2 · Dimensional Genesis"},
        {BIRTH - 10, "the scaffold draws in toward the pin head", ""},
        {BIRTH, "expanding, 1% of its final size · gas collapsing",
         "Physical Nova · the big bang\nHarmonic 3 · Temporal Genesis\nspace erupts from the pin "
         "head, everywhere at once · the data on the scaffold condenses into matter"},
        {SPACETIME, "expanding, 36% of its final size · gas collapsing",
         "Harmonic 4 · spacetime\nthe fourfold scaffold is complete\n0 stars shining · 0 wells so "
         "far"},
        {FINAL_WELL + 8, "returning to the Source",
         "Final well · 0 wells\nReturning to the Source\nits last bits pass home through its wells "
         "· 25%"},
        {RETURNED, "returned to the Source", ""},
        {RETURNED + 64, "full decay · the matter spirals into the wells",
         "Full decay\nthe matter spirals into the wells"},
        {RETURNED + 65, "full decay · the wells' glow goes home to the vacuum",
         "Full decay\nthe wells' glow goes home to the vacuum"},
        {RETURNED + 191, "full decay · the field fades into nothing",
         "Full decay\nthe field fades into nothing"},
        {RETURNED + 192, "dissipated into nothing", ""}};
    for (size_t i = 0; i < COUNT_OF(story); i++) {
        bpt_scene *scene = scene_at(story[i].tick, SMALL "bodies=16 stars=false wells=false");
        char line[BPT_TEXT_SIZE];
        snprintf(line, sizeof line, "Universe · %s", story[i].epoch);
        assert_string_equal(read_scene(scene, BPT_READOUT_EPOCH), line);
        assert_string_equal(read_scene(scene, BPT_READOUT_BANNER), story[i].banner);
        bpt_scene_destroy(scene);
    }
}

static void the_lines_count_the_living_stars_and_the_wells(void **state)
{
    (void)state;
    /* 1.2e22 stars, at 65 to a well; at level 22, the 385 sites for each 65,536 cells. */
    assert_string_equal(read_at(DATA_NOVA, "", BPT_READOUT_WELLS), "Proto Wells: 1.9e20");
    assert_string_equal(read_at(DATA_NOVA, SMALL "level=22", BPT_READOUT_WELLS), "Proto Wells: 24");
    bpt_scene *scene = scene_at(SPACETIME, SMALL);
    bpt_stats *stats = &scene->capture.stats;
    stats->true_stars_shining = 3.14e21;
    scene->capture.scale.star_mult = 100;
    stats->wells = 1200;
    stats->wells_feeding = 7;
    stats->well_sites = 30;
    assert_string_equal(read_scene(scene, BPT_READOUT_EPOCH),
                        "Universe · expanding, 36% of its final size · 3.1e21 stars");
    assert_string_equal(read_scene(scene, BPT_READOUT_WELLS),
                        "Wells: 120,000 · 700 feeding · 3,000 sites asleep");
    bpt_scene_destroy(scene);
}

static void the_level_line_gives_the_true_universes_own_figures(void **state)
{
    (void)state;
    assert_string_equal(
        read_at(0, SMALL, BPT_READOUT_LEVEL),
        "Level 202 · 6.4e60 Tempos · 6.6e122 cells · a pin head 6.1e-62 of its final size");
    assert_string_equal(read_at(0, "level=6", BPT_READOUT_LEVEL),
                        "Level 6 · 64 Tempos · 65,536 cells · a pin head 6.1e-3 of its final size");
}

static void the_summary_opens_on_return_and_outlasts_the_decay(void **state)
{
    (void)state;
    assert_string_equal(read_at(RETURNED - 1, SMALL, BPT_READOUT_SUMMARY), "");
    bpt_universe *universe = universe_after(RETURNED, SMALL "star_budget=5000");
    const uint64_t born = stats_of(universe).stars_born;
    char returned[BPT_TEXT_SIZE], drawn[64];
    bpt_scene *scene = scene_of(universe);
    assert_ok(bpt_scene_text(scene, BPT_READOUT_SUMMARY, returned));
    snprintf(drawn, sizeof drawn, "e22 (%d,%03d drawn)\n", (int)(born / 1000), (int)(born % 1000));
    assert_ptr_equal(strstr(returned, "Returned to the Source\nAge: 11.0 Gyr\nStars born: "),
                     returned);
    assert_non_null(strstr(returned, drawn));

    assert_ok(bpt_universe_run(universe, BPT_MILESTONE_DISSIPATED));
    assert_ok(bpt_scene_capture(scene, universe));
    assert_ptr_equal(strstr(read_scene(scene, BPT_READOUT_SUMMARY), "Dissipated into nothing\n"),
                     text);
    assert_string_equal(strchr(text, '\n'), strchr(returned, '\n'));
    bpt_scene_destroy(scene);
    bpt_universe_destroy(universe);
}

static void the_galaxy_readout_ends_with_its_label(void **state)
{
    (void)state;
    bpt_galaxy galaxy = {.stars = 310,
                         .formation_rate = 2.5,
                         .gas_suns = 140.2,
                         .well_suns = 0.84,
                         .morphology = BPT_MORPHOLOGY_BARRED};
    const char *labels[] = {"", " · a Seyfert", " · a quasar", " · feeding the well"};
    for (galaxy.label = 0; galaxy.label < COUNT_OF(labels); galaxy.label++) {
        char line[BPT_TEXT_SIZE];
        snprintf(line, sizeof line,
                 "Galaxy · barred · 3.1e19 stars · forming 2.5e17 Suns a Gyr · gas 1.4e19 Suns · "
                 "well 8.4e16 Suns%s",
                 labels[galaxy.label]);
        assert_ok(bpt_galaxy_text(&galaxy, 1e17, text));
        assert_string_equal(text, line);
    }
    assert_refused(bpt_galaxy_text(&galaxy, 1, text), BPT_ERROR_ARGUMENT, "galaxy.label");
    galaxy = (bpt_galaxy){.morphology = BPT_MORPHOLOGY_COUNT};
    assert_refused(bpt_galaxy_text(&galaxy, 1, text), BPT_ERROR_ARGUMENT, "galaxy.morphology");
}

static void timings_are_given_by_phase(void **state)
{
    (void)state;
    bpt_scene *scene = scene_at(SPACETIME, SMALL);
    bpt_timings timings = {.size = sizeof timings};
    assert_ok(bpt_scene_timings(scene, &timings));
    assert_int_equal(timings.ticks, SPACETIME);
    scene->capture.timings =
        (bpt_timings){.phase_seconds = {[BPT_PHASE_MOVE] = 0.0375, [BPT_PHASE_SOLVE] = 0.0125}};
    assert_non_null(strstr(read_scene(scene, BPT_READOUT_TIMINGS),
                           "\nmove 37.5 ms · 75%\nsolve 12.5 ms · 25%\n"));
    bpt_scene_destroy(scene);
}

static void the_numbers_are_those_of_the_captured_tick(void **state)
{
    (void)state;
    bpt_universe *universe = universe_after(SPACETIME, SMALL);
    bpt_scene *scene = scene_of(universe);
    const bpt_stats then = stats_of(universe);
    assert_ok(bpt_universe_step(universe, 5));
    bpt_stats kept = {.size = sizeof kept};
    assert_ok(bpt_scene_stats(scene, &kept));
    assert_memory_equal(&kept, &then, sizeof kept);
    assert_refused(bpt_scene_text(scene, BPT_READOUT_COUNT, text), BPT_ERROR_ARGUMENT, "readout");
    bpt_scene_destroy(scene);
    bpt_universe_destroy(universe);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(numbers_are_short_and_the_same_in_any_locale),
        cmocka_unit_test(the_stars_line_says_why_there_are_none),
        cmocka_unit_test(the_stars_line_gives_the_true_count_of_each_kind),
        cmocka_unit_test(the_epoch_line_and_the_banners_tell_the_story),
        cmocka_unit_test(the_lines_count_the_living_stars_and_the_wells),
        cmocka_unit_test(the_level_line_gives_the_true_universes_own_figures),
        cmocka_unit_test(the_summary_opens_on_return_and_outlasts_the_decay),
        cmocka_unit_test(the_galaxy_readout_ends_with_its_label),
        cmocka_unit_test(timings_are_given_by_phase),
        cmocka_unit_test(the_numbers_are_those_of_the_captured_tick),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
