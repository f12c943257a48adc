/* Galaxies as they form stars, steer their wells, merge and end. */
#include "step/state.h"
#include "support/staged.h"

enum { WEST, EAST, MOST_ROWS = 256 };
/* Galaxies are surveyed once a Tempo in the default life. */
enum { FLIP = BPT_TICKS_PER_FLIP, TEMPO = 2 * FLIP };
static const double MEAN_SUNS = 0.3895981;

static uint32_t id_of(const bpt_universe *universe, uint32_t member)
{
    return well_id_of_member(&universe->matter, member);
}

static bpt_galaxy galaxy_with(const bpt_universe *universe, uint32_t id)
{
    bpt_galaxy galaxy;
    assert_ok(bpt_universe_galaxy(universe, id, &galaxy));
    return galaxy;
}

static void add_woken_wells(bpt_universe *universe, bpt_well *wells, size_t count)
{
    for (size_t i = 0; i < count; i++) wells[i].awake = 1;
    assert_ok(bpt_universe_set_wells(universe, wells, count));
}

/* The western well is the heavier. Each has a body with so many stars, born in this Tempo. */
static bpt_universe *with_two_galaxies(uint32_t west_stars, uint32_t east_stars)
{
    const bpt_body bodies[] = {staged_body(0, 0, 5000), staged_body(20, 0, 5000)};
    bpt_well wells[] = {staged_well(0, 0, 2000), staged_well(20, 0, 1000)};
    bpt_universe *universe = staged("well_friction=0", bodies, 2);
    add_woken_wells(universe, wells, 2);
    assert_ok(bpt_universe_step(universe, 1));
    plant_stars(universe, WEST, 0.5F, west_stars, false);
    plant_stars(universe, EAST, 0.5F, east_stars, false);
    assert_ok(bpt_universe_step(universe, TEMPO - 1));
    return universe;
}

static void bring_east_to_west(bpt_universe *universe)
{
    bpt_well well = staged_well(0.9, 0, 1000);
    well.id = id_of(universe, EAST);
    well.awake = 1;
    assert_ok(bpt_universe_edit_wells(universe, &well, 1));
    assert_ok(bpt_universe_step(universe, TEMPO));
}

static void a_minor_merger_adds_to_the_bulge_and_a_major_one_leaves_no_disk(void **state)
{
    (void)state;
    for (uint32_t east = 290; east <= 310; east += 20) {
        bpt_universe *universe = with_two_galaxies(1000, east);
        assert_true(galaxy_with(universe, id_of(universe, WEST)).bulge_share == 0);
        bring_east_to_west(universe);
        const bpt_galaxy merged = galaxy_with(universe, id_of(universe, WEST));
        assert_near(merged.suns_formed, (1000 + east) * MEAN_SUNS, 1e-3);
        assert_near(merged.bulge_share, east < 300 ? east / (1000.0 + east) : 1, 1e-6);
        assert_int_equal(merged.morphology == BPT_MORPHOLOGY_ELLIPTICAL, east > 300);
        assert_int_equal(merged.mergers, 1);
        bpt_universe_destroy(universe);
    }
}

static void a_merger_is_an_event_and_a_row_and_the_old_id_leads_to_the_heir(void **state)
{
    (void)state;
    bpt_universe *universe = with_two_galaxies(100, 400);
    const bpt_galaxy before = galaxy_with(universe, id_of(universe, WEST));
    assert_ok(bpt_universe_hold_events(universe, 8));
    bring_east_to_west(universe);

    bpt_galaxy_merger merger;
    bpt_event events[8];
    assert_int_equal(bpt_universe_galaxy_mergers(universe, &merger, 1), 1);
    assert_true(merger.id == id_of(universe, EAST) && merger.into == id_of(universe, WEST));
    assert_true(merger.tick == universe->tick && merger.mass_ratio == 0.25F);
    assert_int_equal(bpt_universe_take_events(universe, events, 8, NULL), 2);
    assert_int_equal(events[0].kind, BPT_EVENT_GALAXY_MERGER);
    assert_true(events[0].id == merger.id && events[0].other == merger.into);
    assert_int_equal(events[1].kind, BPT_EVENT_WELL_MERGER);

    const bpt_galaxy heir = galaxy_with(universe, merger.id);
    assert_int_equal(heir.well, merger.into);
    assert_near(heir.ring, before.ring, 1e-8);
    assert_near(heir.well_mass, 3000, 0);
    assert_refused(bpt_universe_galaxy(universe, merger.id + 1, &(bpt_galaxy){0}),
                   BPT_ERROR_NOT_FOUND, "no galaxy has had");
    bpt_universe_destroy(universe);
}

static void a_woken_well_outlasts_a_heavier_site_and_that_is_no_merger_of_galaxies(void **state)
{
    (void)state;
    bpt_well wells[] = {staged_well(0, 0, 2), staged_well(0, 0.95, 6), staged_well(50, 0, 1),
                        staged_well(51.05, 0, 1)};
    wells[0].awake = 1;
    wells[0].v_ring = 0.04;
    bpt_universe *universe = staged("", NULL, 0);
    assert_ok(bpt_universe_set_wells(universe, wells, 4));
    assert_ok(bpt_universe_step(universe, TEMPO));
    assert_int_equal(bpt_universe_wells(universe, NULL, 0), 3);
    assert_int_equal(bpt_universe_galaxy_mergers(universe, NULL, 0), 0);
    const bpt_galaxy kept = galaxy_with(universe, id_of(universe, 0));
    assert_near(kept.well_mass, 8, 0);
    assert_near(kept.v_ring, 0.01, 1e-7);
    bpt_universe_destroy(universe);
}

/* How far from a drifting clump a well is after an eighth of the life. */
static double lag_after_an_eighth(const char *settings, uint32_t flips)
{
    bpt_body clump = staged_body(0, 0, 1000);
    bpt_well well = staged_well(2, 0, 0.01);
    clump.v_tube = 4.0 / flips;
    bpt_universe *universe = staged(settings, &clump, 1);
    add_woken_wells(universe, &well, 1);
    assert_ok(bpt_universe_step(universe, flips / 8 * FLIP));
    const bpt_galaxy galaxy = galaxy_with(universe, id_of(universe, 0));
    clump = body_of_member(universe, 0);
    bpt_universe_destroy(universe);
    return 256 * hypot(galaxy.ring - clump.ring, galaxy.tube - clump.tube);
}

/* A friction of 0.05 a tick is 3.2 e-folds in that time, less the Tempo before the first survey. */
static void a_well_settles_on_its_clump_at_one_rate_for_any_length_of_tick(void **state)
{
    (void)state;
    assert_near(log(2 / lag_after_an_eighth("", 128)), 3.2 * 14 / 16, 0.35);
    assert_near(log(2 / lag_after_an_eighth("life=512", 512)), 3.2 * 62 / 64, 0.35);
    assert_near(lag_after_an_eighth("well_friction=0", 128), hypot(2, 0.5), 1e-3);
}

static void the_rate_is_a_mean_over_half_a_gyr_and_a_starved_disk_turns_lenticular(void **state)
{
    (void)state;
    const double tempo_gyr = 11.0 / 64, share = tempo_gyr / (tempo_gyr + 0.5);
    bpt_universe *universe = with_two_galaxies(1000, 10);
    const uint32_t west = id_of(universe, WEST);
    const double first = share * 1000 * MEAN_SUNS / tempo_gyr;
    assert_near(galaxy_with(universe, west).formation_rate, first, 1e-3);
    assert_ok(bpt_universe_step(universe, 6 * TEMPO));
    assert_near(galaxy_with(universe, west).formation_rate, first * pow(1 - share, 6), 1e-3);
    assert_int_equal(galaxy_with(universe, west).morphology, BPT_MORPHOLOGY_SPIRAL);
    assert_ok(bpt_universe_step(universe, 40 * FLIP));
    assert_int_equal(galaxy_with(universe, west).morphology, BPT_MORPHOLOGY_LENTICULAR);
    assert_int_equal(galaxy_with(universe, west + 1).morphology, BPT_MORPHOLOGY_IRREGULAR);
    bpt_universe_destroy(universe);
}

static void the_radius_comes_to_hold_half_the_stars(void **state)
{
    (void)state;
    enum { BODIES = 61 };
    bpt_body bodies[BODIES];
    bpt_well well = staged_well(0, 0, 1);
    for (int i = 0; i < BODIES; i++)
        bodies[i] = staged_body(0.05 * i * cos(i), 0.05 * i * sin(i), 9);
    bpt_universe *universe = staged("well_friction=0", bodies, BODIES);
    add_woken_wells(universe, &well, 1);
    for (uint32_t i = 0; i < BODIES; i++) plant_stars(universe, i, 0.5F, 2, false);
    assert_ok(bpt_universe_step(universe, 120 * FLIP));
    assert_near(galaxy_with(universe, id_of(universe, 0)).radius, 1.5, 0.06);
    bpt_universe_destroy(universe);
}

static void assert_history_adds_up(const bpt_universe *universe, const bpt_galaxy *galaxy,
                                   bpt_galaxy_history_row *before)
{
    bpt_galaxy_history_row rows[BPT_GALAXY_HISTORY_ROWS];
    size_t count;
    double suns = 0;
    assert_ok(
        bpt_universe_galaxy_history(universe, galaxy->well, rows, BPT_GALAXY_HISTORY_ROWS, &count));
    const double age = stats_of(universe).age_gyr;
    assert_between(age, rows[count - 1].from_gyr, rows[count - 1].to_gyr + 1e-9);
    for (size_t i = 0; i < count; i++) {
        const bool was_past = before[i].to_gyr > 0 && before[i + 1].to_gyr > 0;
        assert_true(was_past ? rows[i].suns_formed == before[i].suns_formed
                             : rows[i].suns_formed >= before[i].suns_formed);
        assert_true(rows[i].suns_accreted >= before[i].suns_accreted);
        suns += rows[i].suns_formed + rows[i].suns_accreted;
    }
    memcpy(before, rows, count * sizeof *rows);
    assert_near(suns, galaxy->suns_formed, 1e-4 * suns);
}

static void through_a_life_ids_last_histories_only_grow_and_the_tree_is_whole(void **state)
{
    (void)state;
    static bpt_galaxy_history_row histories[MOST_ROWS][BPT_GALAXY_HISTORY_ROWS + 1];
    bpt_galaxy galaxies[MOST_ROWS];
    bpt_galaxy_merger mergers[MOST_ROWS];
    bool seen[MOST_ROWS] = {0};
    bpt_universe *universe = universe_at(BPT_MILESTONE_PHYSICAL_NOVA, "model_level=5 seed=4");
    size_t count = 0;
    while (bpt_universe_epoch(universe) == BPT_EPOCH_EXPANDING) {
        assert_ok(bpt_universe_step(universe, FLIP));
        count = bpt_universe_galaxies(universe, galaxies, MOST_ROWS);
        assert_int_equal(count, stats_of(universe).wells);
        for (const bpt_galaxy *galaxy = galaxies; galaxy < galaxies + count; galaxy++) {
            seen[galaxy->well] = true;
            assert_history_adds_up(universe, galaxy, histories[galaxy->well]);
        }
    }
    const size_t merged = bpt_universe_galaxy_mergers(universe, mergers, MOST_ROWS);
    uint32_t heirs[MOST_ROWS];
    assert_true(merged > 10);
    for (uint32_t id = 0; id < MOST_ROWS; id++) heirs[id] = id;
    for (size_t i = merged; i-- > 0;) {
        assert_true(i == 0 || mergers[i - 1].tick <= mergers[i].tick);
        heirs[mergers[i].id] = heirs[mergers[i].into];
    }
    for (uint32_t id = 0; id < MOST_ROWS; id++)
        if (seen[id]) assert_int_equal(galaxy_with(universe, id).well, heirs[id]);

    assert_ok(bpt_universe_run(universe, BPT_MILESTONE_DISSIPATED));
    assert_int_equal(bpt_universe_galaxy_mergers(universe, NULL, 0), merged);
    assert_refused(bpt_universe_galaxy(universe, mergers[0].id, galaxies), BPT_ERROR_NOT_FOUND,
                   "drained");
    bpt_universe_destroy(universe);
}

static void new_wells_find_the_history_of_the_stars_round_them(void **state)
{
    (void)state;
    bpt_universe *universe = with_two_galaxies(600, 200);
    const uint32_t old = id_of(universe, WEST);
    bpt_well well = staged_well(19, 0, 1);
    well.id = BPT_NO_ID;
    add_woken_wells(universe, &well, 1);
    const bpt_galaxy found = galaxy_with(universe, id_of(universe, 0));
    assert_int_equal(found.stars, 200);
    assert_near(found.suns_formed, 200 * MEAN_SUNS, 1e-3);
    assert_refused(bpt_universe_galaxy(universe, old, &(bpt_galaxy){0}), BPT_ERROR_NOT_FOUND,
                   "replaced");
    bpt_universe_destroy(universe);
}

static void a_snapshot_of_format_1_gains_its_galaxies(void **state)
{
    (void)state;
    bpt_universe *universe;
    bpt_galaxy galaxies[MOST_ROWS];
    assert_ok(bpt_universe_load("tests/snapshot/format-1/torus-returned.bpt", NULL, &universe));
    const size_t count = bpt_universe_galaxies(universe, galaxies, MOST_ROWS);
    double stars = 0;
    assert_int_equal(count, stats_of(universe).wells);
    for (const bpt_galaxy *galaxy = galaxies; galaxy < galaxies + count; galaxy++) {
        assert_true(galaxy->suns_formed >= 0.999 * MEAN_SUNS * (double)galaxy->stars);
        stars += (double)galaxy->stars;
    }
    assert_true(stars > 0);
    bpt_universe_destroy(universe);
}

static void a_command_reports_what_it_added_with_its_tag(void **state)
{
    (void)state;
    const bpt_body there = staged_body(0, 0, 1);
    bpt_universe *universe = staged("", &there, 1);
    const uint32_t tick = universe->tick;
    const bpt_command commands[] = {
        {tick, BPT_COMMAND_ADD_GAS, there.ring, there.tube, .mass = 2, .radius = 1, .tag = 11},
        {tick, BPT_COMMAND_ADD_GAS, 0.9, 0.9, .mass = 3, .radius = 1, .tag = 12},
        {tick, BPT_COMMAND_ADD_BODY, 0.1, 0.1, .mass = 4, .tag = 13},
        {tick, BPT_COMMAND_ADD_WELL, 0.7, 0.1, .mass = 5, .tag = 14}};
    static const uint32_t KINDS[] = {BPT_EVENT_GAS_ADDED, BPT_EVENT_BODY_ADDED,
                                     BPT_EVENT_BODY_ADDED, BPT_EVENT_WELL_ADDED};
    bpt_event events[8];
    assert_ok(bpt_universe_hold_events(universe, 8));
    assert_ok(bpt_universe_submit(universe, commands, 4));
    assert_ok(bpt_universe_step(universe, 1));
    assert_int_equal(bpt_universe_take_events(universe, events, 8, NULL), 4);
    for (uint32_t i = 0; i < 4; i++) {
        bpt_body body;
        assert_true(events[i].kind == KINDS[i] && events[i].tag == 11 + i &&
                    events[i].mass == 2 + i);
        if (KINDS[i] != BPT_EVENT_BODY_ADDED) continue;
        assert_ok(bpt_universe_body(universe, events[i].id, &body));
        assert_near(body.mass, 2 + i, 0);
    }
    assert_near(galaxy_with(universe, events[3].id).well_mass, 5, 0);
    bpt_universe_destroy(universe);
}

static void a_merger_tree_that_loops_or_lacks_a_row_is_refused(void **state)
{
    (void)state;
    bpt_universe *universe = with_two_galaxies(10, 10);
    bring_east_to_west(universe);
    galaxy *west = &universe->galaxies.records[WEST], *east = &universe->galaxies.records[EAST];
    uint32_t *const links[] = {&east->end.into,    &east->end.earlier, &east->last_merged,
                               &west->last_merged, &east->end.order,   &west->end.into};
    const uint32_t lies[] = {EAST, EAST, EAST, WEST, 1, EAST};
    for (size_t i = 0; i < sizeof lies / sizeof *lies; i++) {
        const uint32_t truth = *links[i];
        *links[i] = lies[i];
        assert_refused(universe_check(universe, &universe->workers), BPT_ERROR_SNAPSHOT,
                       "galaxies");
        *links[i] = truth;
    }
    assert_ok(universe_check(universe, &universe->workers));
    bpt_universe_destroy(universe);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_minor_merger_adds_to_the_bulge_and_a_major_one_leaves_no_disk),
        cmocka_unit_test(a_merger_is_an_event_and_a_row_and_the_old_id_leads_to_the_heir),
        cmocka_unit_test(a_woken_well_outlasts_a_heavier_site_and_that_is_no_merger_of_galaxies),
        cmocka_unit_test(a_well_settles_on_its_clump_at_one_rate_for_any_length_of_tick),
        cmocka_unit_test(the_rate_is_a_mean_over_half_a_gyr_and_a_starved_disk_turns_lenticular),
        cmocka_unit_test(the_radius_comes_to_hold_half_the_stars),
        cmocka_unit_test(through_a_life_ids_last_histories_only_grow_and_the_tree_is_whole),
        cmocka_unit_test(new_wells_find_the_history_of_the_stars_round_them),
        cmocka_unit_test(a_snapshot_of_format_1_gains_its_galaxies),
        cmocka_unit_test(a_command_reports_what_it_added_with_its_tag),
        cmocka_unit_test(a_merger_tree_that_loops_or_lacks_a_row_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
