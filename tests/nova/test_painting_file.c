/* Reading what a painting's file says. tests/driver tries whole files, with real decoders. */
#include "core/math/random.h"
#include "support/testing.h"

#include <bpt/painting.h>

/* The segments of a JPEG of 3 by 2 pixels that lies on its side, without its tables. */
static const uint8_t JPEG[] = {
    0xFF, 0xD8, 0xFF, 0xE1, 0, 30,   'E', 'x', 'i', 'f',  0, 0,    'M',  'M', 0, 42,   0,    0,
    0,    8,    0,    1,    1, 0x12, 0,   3,   0,   0,    0, 1,    0,    6,   0, 0,    0xFF, 0xC0,
    0,    11,   8,    0,    2, 0,    3,   1,   1,   0x11, 0, 0xFF, 0xDA, 0,   2, 0x55, 0xFF, 0xD9};

/* On the heap and of its exact size, so that a sanitizer sees any read past its end. */
static bpt_status inspect(const uint8_t *bytes, size_t count, bpt_painting *painting)
{
    uint8_t *copy = memcpy(malloc(count + !count), bytes, count);
    *painting = (bpt_painting){.size = sizeof *painting};
    const bpt_status status = bpt_painting_inspect(copy, count, painting);
    free(copy);
    return status;
}

static void a_picture_on_its_side_is_turned_clockwise(void **state)
{
    (void)state;
    bpt_painting painting;
    assert_ok(inspect(JPEG, sizeof JPEG, &painting));
    assert_int_equal(painting.width, 2);
    assert_int_equal(painting.height, 3);
    const uint32_t stored[] = {1, 2, 3, 4, 5, 6}, expected[] = {4, 1, 5, 2, 6, 3};
    uint32_t upright[6];
    assert_ok(bpt_painting_correct(&painting, (const uint8_t *)stored, (uint8_t *)upright));
    assert_memory_equal(upright, expected, sizeof upright);
}

static void a_file_cut_anywhere_is_refused(void **state)
{
    (void)state;
    bpt_painting painting;
    for (size_t count = 0; count < sizeof JPEG; count++)
        assert_int_equal(inspect(JPEG, count, &painting), BPT_ERROR_ARGUMENT);
}

static void a_damaged_file_is_refused_or_described_within_the_limits(void **state)
{
    (void)state;
    uint32_t accepted = 0;
    for (uint32_t trial = 0; trial < 20000; trial++) {
        uint8_t damaged[sizeof JPEG];
        memcpy(damaged, JPEG, sizeof JPEG);
        for (uint32_t i = 0; i < 3; i++) {
            const uint64_t bits = random_bits((random_key){3}, 3 * trial + i);
            damaged[(bits >> 8) % sizeof JPEG] = (uint8_t)bits;
        }
        bpt_painting painting;
        if (inspect(damaged, sizeof damaged, &painting) != BPT_OK) continue;
        accepted++;
        assert_between(painting.orientation, 1, 8);
        assert_between(painting.width, 1, BPT_MAX_PAINTING_SIDE);
        assert_between(painting.height, 1, BPT_MAX_PAINTING_SIDE);
    }
    assert_true(accepted > 1000);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_picture_on_its_side_is_turned_clockwise),
        cmocka_unit_test(a_file_cut_anywhere_is_refused),
        cmocka_unit_test(a_damaged_file_is_refused_or_described_within_the_limits),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
