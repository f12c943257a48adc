/* Snapshots with sound checksums and unsound contents: each is refused, or is safe to use. */
#include "hazards/trial.h"
#include "snapshot/view.h"

enum { WORDS_TRIED = 20, TICKS_FOLLOWED = BPT_TICKS_PER_FLIP + 1 };

static const char SMALL[] = TINY " bodies=90 depletion_time=40 life=8";

typedef struct forge {
    bpt_universe *universe;
    bpt_scene *scene;
    forgery snapshot;
} forge;

static forge open_forge(uint32_t tick)
{
    const bpt_host host = host_of_threads(1);
    forge forge = {.universe = steered_universe(SMALL, &host)};
    assert_ok(bpt_scene_create(&host, &forge.scene));
    step_to(forge.universe, tick);
    forge.snapshot = snapshot_of(forge.universe);
    return forge;
}

static void close_forge(forge *forge)
{
    free(forge->snapshot.bytes);
    bpt_scene_destroy(forge->scene);
    bpt_universe_destroy(forge->universe);
}

/* Returns whether it was accepted. */
static bool refused_or_safe(forge *forge)
{
    forge_checksums(forge->snapshot);
    const bpt_status status =
        bpt_universe_restore(forge->universe, forge->snapshot.bytes, forge->snapshot.size);
    if (status == BPT_ERROR_SNAPSHOT) return false;
    assert_ok(status);
    looks_of(forge->universe, NULL);
    (void)bpt_universe_step(forge->universe, TICKS_FOLLOWED);
    looks_of(forge->universe, forge->scene);
    return true;
}

static void an_extreme_number_at_the_head_of_any_section_is_refused_or_safe(void **state)
{
    (void)state;
    static const uint32_t TICKS[] = {BIRTH - 2, BIRTH + 18, BIRTH + 80};
    uint64_t dice = 0;
    unsigned tried = 0, accepted = 0;
    for (size_t i = 0; i < COUNT_OF(TICKS); i++) {
        forge forge = open_forge(TICKS[i]);
        forged_section section;
        for (uint32_t index = 0; forge_section_at(forge.snapshot, index, &section); index++) {
            for (size_t word = 0; word < WORDS_TRIED && word < section.size / 4; word++, tried++) {
                uint8_t *at = section.bytes + 4 * word;
                const uint64_t sound = forge_get(at, 4);
                forge_put(at, 4, FORGE_EDGES[roll_below(&dice, FORGE_EDGE_COUNT)]);
                accepted += refused_or_safe(&forge);
                forge_put(at, 4, sound);
            }
        }
        close_forge(&forge);
    }
    assert_in_range(accepted, tried / 10, tried - tried / 10);
}

/* ---- Particular lies, told through a view, whose arrays lie in the snapshot itself. */

typedef void lie(bpt_universe *view, uint32_t slot, uint32_t member);

static void two_members_share_a_slot(bpt_universe *view, uint32_t slot, uint32_t member)
{
    uint32_t *slot_of = view->matter.bodies.slot_of, other = 0;
    while (other == member || slot_of[other] == VACANT) other++;
    slot_of[other] = slot;
}

static void a_member_is_past_the_last_slot(bpt_universe *view, uint32_t slot, uint32_t member)
{
    (void)slot;
    view->matter.bodies.slot_of[member] = view->matter.bodies.count.slots;
}

static void a_vacant_slot_names_a_member(bpt_universe *view, uint32_t slot, uint32_t member)
{
    while (view->matter.bodies.at.member[slot] != VACANT) slot++;
    view->matter.bodies.at.member[slot] = member;
}

static void a_vacant_slot_has_mass(bpt_universe *view, uint32_t slot, uint32_t member)
{
    (void)member;
    while (view->matter.bodies.at.member[slot] != VACANT) slot++;
    view->matter.bodies.at.mass[slot] = 1;
}

static void a_slot_outweighs_its_record(bpt_universe *view, uint32_t slot, uint32_t member)
{
    (void)member;
    view->matter.bodies.at.mass[slot] += 1;
}

static void a_lot_has_no_body(bpt_universe *view, uint32_t slot, uint32_t member)
{
    (void)slot;
    (void)member;
    view->stars.lots.count[0] = 1;
    view->stars.lots.body[0] = view->matter.bodies.count.members;
}

static void a_sleeping_well_has_outlived_its_galaxy(bpt_universe *view, uint32_t slot,
                                                    uint32_t member)
{
    (void)slot;
    member = 0;
    while (member < view->galaxies.totals.records && !galaxy_lasts(&view->galaxies.records[member]))
        member++;
    assert_true(member < view->galaxies.totals.records);
    view->galaxies.records[member].end.tick = view->tick;
    view->matter.well[member].awake = 0;
}

static void parts_that_disagree_with_each_other_are_refused(void **state)
{
    (void)state;
    static lie *const LIES[] = {two_members_share_a_slot,
                                a_member_is_past_the_last_slot,
                                a_vacant_slot_names_a_member,
                                a_vacant_slot_has_mass,
                                a_slot_outweighs_its_record,
                                a_lot_has_no_body,
                                a_sleeping_well_has_outlived_its_galaxy};
    for (size_t i = 0; i < COUNT_OF(LIES); i++) {
        forge forge = open_forge(BIRTH + 18);
        bpt_universe view;
        uint32_t slot = 0;
        snapshot_reader reader;
        const workers *workers = &forge.universe->workers;
        assert_ok(reader_open(&reader, forge.snapshot.bytes, forge.snapshot.size, workers));
        assert_ok(snapshot_view(&reader, &view, workers));
        while (view.matter.bodies.at.member[slot] == VACANT) slot++;
        LIES[i](&view, slot, view.matter.bodies.at.member[slot]);
        reader_close(&reader);
        assert_false(refused_or_safe(&forge));
        close_forge(&forge);
    }
}

static void lots_are_refused_under_a_config_without_stars(void **state)
{
    (void)state;
    forge forge = open_forge(BIRTH + 18);
    const bpt_universe *sound = forge.universe;
    stars forged = sound->stars;
    assert_true(forged.totals.lots > 0);
    assert_ok(stars_check(&forged, &sound->matter, &sound->workers));
    forged.settings.drawn_stars = 0;
    assert_int_equal(stars_check(&forged, &sound->matter, &sound->workers), BPT_ERROR_SNAPSHOT);
    close_forge(&forge);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_extreme_number_at_the_head_of_any_section_is_refused_or_safe),
        cmocka_unit_test(parts_that_disagree_with_each_other_are_refused),
        cmocka_unit_test(lots_are_refused_under_a_config_without_stars),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
