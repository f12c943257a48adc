/* Editing and removing bodies and wells in place, and writing back what was read. */
#include "core/math/random.h"
#include "support/soundness.h"
#include "support/testing.h"
#include "support/universes.h"

#include <bpt/commands.h>
#include <bpt/snapshot.h>

static const char SMALL[] = "model_level=4 star_budget=5000";

static bpt_universe *starry_universe(void)
{
    bpt_universe *universe = universe_at(BPT_MILESTONE_SPACETIME, SMALL);
    assert_ok(bpt_universe_step(universe, 42));
    assert_true(stats_of(universe).stars_shining > 100);
    return universe;
}

static bpt_body starriest(const bpt_universe *universe)
{
    size_t count;
    bpt_body *all = bodies_of(universe, &count), best = all[0];
    for (size_t i = 0; i < count; i++)
        if (all[i].mass - all[i].gas > best.mass - best.gas) best = all[i];
    free(all);
    return best;
}

static void writing_back_what_was_read_changes_nothing_at_any_tick(void **state)
{
    (void)state;
    const char *const worlds[] = {SMALL, "model_level=3 wells=off",
                                  "model_level=3 bodies=1 skin=flat"};
    for (int world = 0; world < 3; world++) {
        bpt_universe *u = universe_at(BPT_MILESTONE_PHYSICAL_NOVA, worlds[world]);
        const bpt_command gas = {
            .kind = BPT_COMMAND_ADD_GAS, .tick = bpt_universe_tick(u), .radius = 999, .mass = 7};
        assert_ok(bpt_universe_submit(u, &gas, 1));
        while (bpt_universe_epoch(u) == BPT_EPOCH_EXPANDING) {
            const uint64_t digest = bpt_universe_digest(u);
            size_t body_count, well_count;
            bpt_body *bodies = bodies_of(u, &body_count);
            bpt_well *wells = wells_of(u, &well_count);
            assert_ok(bpt_universe_set_bodies(u, bodies, body_count));
            assert_ok(bpt_universe_edit_bodies(u, bodies, body_count / 2));
            assert_ok(bpt_universe_set_wells(u, wells, well_count));
            assert_ok(bpt_universe_edit_wells(u, wells, well_count / 2));
            assert_int_equal(bpt_universe_digest(u), digest);
            free(bodies);
            free(wells);
            assert_ok(bpt_universe_step(u, 7));
        }
        bpt_universe_destroy(u);
    }
}

static void an_edited_body_keeps_its_id_and_its_stars(void **state)
{
    (void)state;
    bpt_universe *u = starry_universe();
    const bpt_ledger before = ledger_of(u);
    bpt_body body = starriest(u), after;
    body.ring = 0.25;
    body.tube = 0.75;
    body.v_ring = 0.5;
    body.mass += 10;
    body.metals = 0.25F;
    assert_ok(bpt_universe_edit_bodies(u, &body, 1));
    assert_ok(bpt_universe_body(u, body.id, &after));
    assert_true(after.ring == 0.25 && after.tube == 0.75 && after.red == body.red);
    assert_near(after.v_ring, 0.5, 1e-6);
    assert_near(after.v_tube, body.v_tube, 1e-6);
    assert_near(after.gas, body.gas + 10, 1e-12);
    assert_near(after.metals, 0.25, 1e-7);
    assert_true(ledger_of(u).stars == before.stars && ledger_of(u).initial == before.initial);
    assert_near(ledger_of(u).added, 10, 1e-12);

    after.gas = 0;
    assert_ok(bpt_universe_edit_bodies(u, &after, 1));
    assert_near(ledger_of(u).added, -body.gas, 1e-12);
    assert_runs_soundly(u);
    bpt_universe_destroy(u);
}

static void a_row_left_out_takes_that_body_alone_with_it(void **state)
{
    (void)state;
    bpt_universe *u = starry_universe(), *twin = starry_universe();
    const bpt_body gone = starriest(u);
    const bpt_ledger before = ledger_of(u);
    size_t count, kept = 0;
    bpt_body *all = bodies_of(u, &count);
    for (size_t i = 0; i < count; i++)
        if (all[i].id != gone.id) all[kept++] = all[i];
    assert_ok(bpt_universe_set_bodies(u, all, kept));
    assert_ok(bpt_universe_remove_bodies(twin, (uint32_t[]){gone.id, gone.id}, 2));
    assert_int_equal(bpt_universe_digest(u), bpt_universe_digest(twin));

    const bpt_ledger after = ledger_of(u);
    assert_near(after.added, -gone.mass, 1e-12);
    assert_near(before.stars + before.remnants - after.stars - after.remnants, gone.mass - gone.gas,
                1e-9);
    for (size_t i = 0; i < kept; i++) {
        bpt_body now;
        assert_ok(bpt_universe_body(u, all[i].id, &now));
        assert_true(now.ring == all[i].ring && now.v_tube == all[i].v_tube &&
                    now.gas == all[i].gas);
    }
    free(all);
    assert_runs_soundly(u);
    bpt_universe_destroy(u);
    bpt_universe_destroy(twin);
}

/* Moves some, fattens some, drops some and adds one, of each kind. */
static void shake(bpt_universe *u, random_key key)
{
    size_t count, kept = 0;
    bpt_body *bodies = bodies_of(u, &count);
    for (size_t i = 0; i < count; i++) {
        const double dice = random_unit(key, i);
        if (dice < 0.05) bodies[i].tube += 20 * dice;
        if (dice > 0.9) bodies[i].mass += dice;
        if (dice < 0.97) bodies[kept++] = bodies[i];
    }
    bodies[kept] = (bpt_body){.id = BPT_NO_ID, .ring = 0.5, .mass = 3};
    assert_ok(bpt_universe_set_bodies(u, bodies, kept + 1));
    assert_int_equal(stats_of(u).bodies, kept + 1);
    free(bodies);

    bpt_well *wells = wells_of(u, &count);
    wells[0].ring += 0.3;
    wells[1].store += 2;
    wells[1].awake = 1;
    wells[2] = (bpt_well){.id = BPT_NO_ID, .awake = 1, .tube = random_unit(key, 0), .mass = 1};
    assert_ok(bpt_universe_set_wells(u, wells, count));
    assert_int_equal(bpt_universe_wells(u, NULL, 0), count);
    assert_ok(bpt_universe_remove_wells(u, &wells[3].id, 1));
    free(wells);
}

static void edits_at_random_keep_the_ledger_closed_and_survive_a_snapshot(void **state)
{
    (void)state;
    bpt_universe *u = starry_universe(), *copy = universe_with(SMALL);
    for (uint64_t round = 0; round < 5; round++) {
        shake(u, (random_key){round});
        assert_near(ledger_gap(u), 0, 1e-12);
        const size_t size = bpt_universe_snapshot_size(u);
        void *bytes = malloc(size);
        assert_ok(bpt_universe_snapshot(u, bytes, size));
        assert_ok(bpt_universe_restore(copy, bytes, size));
        free(bytes);
        assert_ok(bpt_universe_step(u, 5));
        assert_ok(bpt_universe_step(copy, 5));
        assert_int_equal(bpt_universe_digest(u), bpt_universe_digest(copy));
    }
    assert_runs_soundly(u);
    bpt_universe_destroy(u);
    bpt_universe_destroy(copy);
}

static void records_without_ids_replace_everything(void **state)
{
    (void)state;
    for (uint32_t trial = 0; trial < 4; trial++) {
        bpt_universe *u = universe_at(BPT_MILESTONE_PHYSICAL_NOVA, "model_level=3");
        const uint32_t id = trial & 2 ? BPT_NO_ID : 0;
        const bpt_body given[] = {{.id = id, .mass = 1}, {.id = id, .mass = 1}};
        bpt_body first;
        assert_ok(bpt_universe_set_bodies(u, given, 1 + trial % 2));
        assert_int_equal(bpt_universe_bodies(u, &first, 1), 1 + trial % 2);
        assert_true(first.id >= 1024 && ledger_of(u).added == 0);
        bpt_universe_destroy(u);
    }
}

static void removing_every_body_leaves_an_empty_ledger(void **state)
{
    (void)state;
    bpt_universe *u = universe_at(BPT_MILESTONE_SPACETIME, "model_level=3 wells=off bodies=777");
    size_t count;
    bpt_body *all = bodies_of(u, &count);
    uint32_t ids[777];
    for (size_t i = 0; i < count; i++) ids[i] = all[i].id;
    free(all);
    assert_ok(bpt_universe_remove_bodies(u, ids, count));
    assert_true(ledger_of(u).initial == 0 && ledger_of(u).added == 0 && stats_of(u).lots == 0);
    assert_runs_soundly(u);
    bpt_universe_destroy(u);
}

static void a_bad_edit_is_refused_by_name_and_changes_nothing(void **state)
{
    (void)state;
    bpt_universe *u = starry_universe();
    const uint64_t digest = bpt_universe_digest(u);
    bpt_body pair[2] = {starriest(u), starriest(u)};
    pair[0].ring += 0.5;
    assert_refused(bpt_universe_set_bodies(u, pair, 2), BPT_ERROR_ARGUMENT, "comes twice");
    pair[1].id = 999999;
    assert_refused(bpt_universe_edit_bodies(u, pair, 2), BPT_ERROR_NOT_FOUND,
                   "row 1: no body has the id 999999");
    assert_refused(bpt_universe_remove_bodies(u, (uint32_t[]){pair[0].id, BPT_NO_ID}, 2),
                   BPT_ERROR_NOT_FOUND, "row 1");
    assert_refused(bpt_universe_remove_wells(u, NULL, 1), BPT_ERROR_ARGUMENT, "NULL");
    pair[0].gas = NAN;
    assert_refused(bpt_universe_edit_bodies(u, pair, 1), BPT_ERROR_ARGUMENT, "body 0: gas");
    pair[0].mass = 1e-6;
    assert_refused(bpt_universe_edit_bodies(u, pair, 1), BPT_ERROR_ARGUMENT, "includes its stars");

    size_t count;
    bpt_well *wells = wells_of(u, &count);
    for (size_t i = 0; i < count; i++) wells[i].awake = 0;
    assert_refused(bpt_universe_set_wells(u, wells, count), BPT_ERROR_ARGUMENT, "never sleeps");
    free(wells);
    assert_int_equal(bpt_universe_digest(u), digest);
    bpt_universe_destroy(u);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(writing_back_what_was_read_changes_nothing_at_any_tick),
        cmocka_unit_test(an_edited_body_keeps_its_id_and_its_stars),
        cmocka_unit_test(a_row_left_out_takes_that_body_alone_with_it),
        cmocka_unit_test(edits_at_random_keep_the_ledger_closed_and_survive_a_snapshot),
        cmocka_unit_test(records_without_ids_replace_everything),
        cmocka_unit_test(removing_every_body_leaves_an_empty_ledger),
        cmocka_unit_test(a_bad_edit_is_refused_by_name_and_changes_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
