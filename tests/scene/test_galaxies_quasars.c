/* Quasars in a real run: each lights at a time of its own, and fades in and out. */
#include "galaxy_shots.h"

enum { SURVEY_TICKS = 8, MOST_GALAXIES = 100, MOST_IDS = 4096 };

/* The steepest that a smoothstep over one survey climbs in a tick. */
static const double STEEPEST = 1.5 / SURVEY_TICKS;

typedef struct lights {
    double core, jets;
} lights;

static bpt_universe *lively_universe(void)
{
    return universe_after(BIRTH + 80, "model_level=5 life=128");
}

static size_t read_galaxies(const bpt_universe *universe, bpt_galaxy *galaxies)
{
    const size_t count = bpt_universe_galaxies(universe, galaxies, MOST_GALAXIES);
    assert_true(count <= MOST_GALAXIES);
    return count;
}

static void step_and_capture(bpt_universe *universe, bpt_scene *scene, uint32_t ticks)
{
    assert_ok(bpt_universe_step(universe, ticks));
    assert_ok(bpt_scene_capture(scene, universe));
}

/* As shares of the galaxy's own light. */
static lights lights_of(bpt_scene *scene, uint32_t id, double glide)
{
    bpt_view view = view_of(8000);
    view.glide = glide;
    const bpt_drawn_galaxy drawn = galaxy_in_view(scene, view, id);
    const shot shot =
        shot_from(scene, view_at(view, drawn.position, drawn.axis, 4 * drawn.radius, 60));
    lights lights = {0, 0};
    for (uint32_t i = 0; i < shot.frame.written.points; i++) {
        if (shot.sources[i].id != id) continue;
        const double share = light_of(shot.points[i]) / drawn.light;
        if (shot.sources[i].kind == BPT_POINT_JET) lights.jets += share;
        if (shot.sources[i].kind == BPT_POINT_WELL && shot.points[i].shape == BPT_SHAPE_SPARK)
            lights.core += share;
    }
    shot_free(shot);
    return lights;
}

static bool is_large(const bpt_scene *scene, uint32_t id)
{
    return galaxy_in_view(scene, view_of(1), id).stars > 1e9;
}

/* Steps to a survey at which a large, dark galaxy has become a quasar. */
static bpt_galaxy next_quasar(bpt_universe *universe, bpt_scene *scene)
{
    for (int survey = 0; survey < 32; survey++) {
        step_and_capture(universe, scene,
                         SURVEY_TICKS - bpt_universe_tick(universe) % SURVEY_TICKS);
        bpt_galaxy galaxies[MOST_GALAXIES];
        const size_t count = read_galaxies(universe, galaxies);
        for (const bpt_galaxy *each = galaxies; each < galaxies + count; each++)
            if (each->label == BPT_GALAXY_QUASAR && each->shown_eddington == 0 &&
                is_large(scene, each->well))
                return *each;
    }
    fail_msg("no quasar lit");
    return (bpt_galaxy){0};
}

static void a_quasar_fades_in_from_nothing_at_its_tick_and_out_again(void **state)
{
    (void)state;
    bpt_universe *universe = lively_universe();
    bpt_scene *scene = scene_of(universe);
    const bpt_galaxy quasar = next_quasar(universe, scene);
    assert_between(quasar.quasar_tick - bpt_universe_tick(universe), 0, SURVEY_TICKS - 1);
    while (bpt_universe_tick(universe) < quasar.quasar_tick) {
        const lights waiting = lights_of(scene, quasar.well, 0.5);
        assert_true(waiting.core == 0 && waiting.jets == 0);
        step_and_capture(universe, scene, 1);
    }

    enum { HALVES = 4 * SURVEY_TICKS };
    lights seen[HALVES + 1];
    for (int half = 0; half <= HALVES; half++) {
        seen[half] = lights_of(scene, quasar.well, half % 2 * 0.5);
        if (half % 2) step_and_capture(universe, scene, 1);
    }
    const lights peak = seen[HALVES / 2];
    assert_true(seen[0].core == 0 && seen[0].jets == 0 && seen[1].core > 0);
    assert_true(peak.core > 0.01 && peak.jets > 0.01);
    assert_true(seen[HALVES].core < 0.1 * peak.core && seen[HALVES].jets == 0);
    /* The galaxy turns and grows meanwhile, and the jets' knots flow. */
    const double most_in_half_a_tick = 1.5 * STEEPEST / 2;
    for (int half = 0; half < HALVES; half++) {
        assert_near(seen[half + 1].core, seen[half].core, most_in_half_a_tick * peak.core);
        assert_near(seen[half + 1].jets, seen[half].jets, most_in_half_a_tick * peak.jets);
    }
    bpt_scene_destroy(scene);
    bpt_universe_destroy(universe);
}

static void the_quasars_of_a_real_run_have_jets_and_most_galaxies_have_none(void **state)
{
    (void)state;
    bpt_universe *universe = lively_universe();
    bpt_scene *scene = scene_of(universe);
    uint32_t quasars = 0, others = 0, others_with_jets = 0;
    for (int step = 0; step < 8; step++) {
        step_and_capture(universe, scene, step % 2 ? 7 : 9);
        bpt_galaxy galaxies[MOST_GALAXIES];
        const size_t count = read_galaxies(universe, galaxies);
        for (size_t i = 0; i < count; i++) {
            const bool quasar = galaxies[i].shown_eddington >= 0.1;
            if (!is_large(scene, galaxies[i].well) || (!quasar && i % 4)) continue;
            const bool jets = lights_of(scene, galaxies[i].well, 0).jets > 0;
            assert_true(jets || !quasar);
            quasars += quasar;
            others += !quasar;
            others_with_jets += !quasar && jets;
        }
    }
    assert_true(quasars > 0 && others_with_jets < others / 3);
    bpt_scene_destroy(scene);
    bpt_universe_destroy(universe);
}

/* From afar a well's red goes from 0.8 to 7 as it feeds, and its blue from 2.2 to 0.7. */
static double gold_of(bpt_point point)
{
    const double ratio = point.red / point.blue;
    return (2.2 * ratio - 0.8) / (7 - 0.8 + (2.2 - 0.7) * ratio);
}

static void from_afar_wells_turn_gold_gradually_and_not_together(void **state)
{
    (void)state;
    bpt_universe *universe = lively_universe();
    bpt_scene *scene = scene_of(universe);
    static double last[MOST_IDS];
    static bool known[MOST_IDS];
    uint32_t onsets[SURVEY_TICKS] = {0}, all = 0;
    for (int half = 0; half < 2 * 16 * SURVEY_TICKS; half++) {
        if (half % 2 == 0) step_and_capture(universe, scene, 1);
        bpt_view view = view_of(1000);
        view.glide = half % 2 * 0.5;
        const shot shot = shot_from(scene, view);
        for (uint32_t i = 0; i < shot.frame.written.points; i++) {
            if (shot.sources[i].kind != BPT_POINT_WELL || shot.points[i].shape != BPT_SHAPE_WELL)
                continue;
            const uint32_t id = shot.sources[i].id;
            assert_true(id < MOST_IDS);
            const double gold = gold_of(shot.points[i]), dark = 1e-5;
            if (known[id]) assert_near(gold, last[id], STEEPEST / 2);
            const bool lit = known[id] && last[id] < dark && gold >= dark;
            onsets[bpt_universe_tick(universe) % SURVEY_TICKS] += lit;
            all += lit;
            last[id] = gold;
            known[id] = true;
        }
        shot_free(shot);
    }
    assert_true(all >= 20);
    for (int phase = 0; phase < SURVEY_TICKS; phase++) assert_true(onsets[phase] < all / 3);
    bpt_scene_destroy(scene);
    bpt_universe_destroy(universe);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_quasar_fades_in_from_nothing_at_its_tick_and_out_again),
        cmocka_unit_test(the_quasars_of_a_real_run_have_jets_and_most_galaxies_have_none),
        cmocka_unit_test(from_afar_wells_turn_gold_gradually_and_not_together),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
