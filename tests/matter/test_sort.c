/* What a sort keeps, and the order that it leaves. */
#include "core/math/random.h"
#include "step/universe.h"
#include "support/testing.h"
#include "support/universes.h"

typedef struct values {
    place at;
    float p_ring, p_tube, mass, gas;
    uint32_t hot_until;
} values;

static values values_in(particle_view at, uint32_t slot)
{
    return (values){{at.ring[slot], at.tube[slot]},
                    at.p_ring[slot],
                    at.p_tube[slot],
                    at.mass[slot],
                    at.gas[slot],
                    at.hot_until[slot]};
}

/* Throws a share of the bodies anywhere, or all into one spot, and removes a few. */
static void shake(matter *matter, random_key key, double share, values *by_member)
{
    const motion_view at = bodies_motion(matter);
    for (uint32_t slot = 0; slot < bodies_count(matter).slots; slot++) {
        if (at.member[slot] == VACANT) continue;
        const uint64_t bits = random_bits(key, share > 1 ? 0 : 2 * slot);
        if (random_unit(key, 2 * slot + 1) < share)
            at.ring[slot] = (uint32_t)bits, at.tube[slot] = (uint32_t)(bits >> 32);
        at.hot_until[slot] = slot;
        by_member[at.member[slot]] = values_in(bodies_view(matter), slot);
        if (slot % 29 == 0) body_remove(matter, slot);
    }
}

static void check_order(const matter *matter, const values *by_member)
{
    uint32_t found = 0;
    for (uint32_t cloud = 0; cloud < clouds_count(matter); cloud++) {
        const slot_range slots = bodies_in_cloud(matter, cloud);
        for (uint32_t slot = slots.begin; slot < slots.end; slot++, found++) {
            const values now = values_in(bodies_view(matter), slot);
            assert_int_equal(cloud_at(matter, now.at), cloud);
            assert_int_equal(body_slot(matter, body_member(matter, slot)), slot);
            assert_memory_equal(&now, &by_member[body_member(matter, slot)], sizeof now);
        }
    }
    assert_int_equal(found, bodies_count(matter).living);
}

static void a_sort_puts_every_body_in_its_cloud_unchanged(void **state)
{
    (void)state;
    const char *const worlds[] = {"model_level=3 bodies=77", "model_level=4 bodies=9001",
                                  "model_level=4 mergers=off skin=flat"};
    const double shares[] = {0, 0.02, 1, 2, 0.5};
    for (uint32_t trial = 0; trial < 9; trial++) {
        const bpt_host host = {
            .size = sizeof host, .threads = 1 + trial % 2, .max_lanes = 4U << trial / 3};
        bpt_universe *u = universe_on(&host, worlds[trial % 3]);
        assert_ok(bpt_universe_run(u, BPT_MILESTONE_PHYSICAL_NOVA));
        values *by_member = calloc(bodies_count(&u->matter).members + 1, sizeof *by_member);
        for (uint32_t round = 0; round < 5; round++) {
            shake(&u->matter, (random_key){5 * trial + round}, shares[round], by_member);
            matter_sort(&u->matter, &u->workers);
            check_order(&u->matter, by_member);
        }
        free(by_member);
        bpt_universe_destroy(u);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_sort_puts_every_body_in_its_cloud_unchanged),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
