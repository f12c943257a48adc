/* Giving a universe its painting and its data field, and reading that field back. */
#include "core/math/float_mode.h"
#include "nova/painting.h"
#include "step/universe.h"

#include <inttypes.h>

bpt_status bpt_universe_paint(bpt_universe *universe, const uint8_t *rgba, uint32_t width,
                              uint32_t height)
{
    EXACT_FLOATS;
    REQUIRE_IDLE(universe);
    TRY(check_sides("a painting", width, height, BPT_MAX_PAINTING_SIDE));
    REQUIRE(rgba);
    if (universe_epoch(universe) != BPT_EPOCH_FILLING)
        return universe_refuse_in_epoch(universe,
                                        "the Pulsecore can be painted only while filling");
    if (!painting_from_image(&universe->field, (image){rgba, width, height}, &universe->workers))
        painting_from_seed(&universe->field, universe->config.values.seed, &universe->workers);
    return BPT_OK;
}

static bpt_status check_cells(const field *field, size_t cells)
{
    if (cells == field_cells(field)) return BPT_OK;
    return FAIL(BPT_ERROR_ARGUMENT,
                "the field has %" PRIu32 " by %" PRIu32 " = %" PRIu64 " cells, not %" PRIu64,
                field->side, field->side, (uint64_t)field_cells(field), (uint64_t)cells);
}

bpt_status bpt_universe_set_field(bpt_universe *universe, const uint8_t *rgb, const float *amount,
                                  size_t cells)
{
    EXACT_FLOATS;
    REQUIRE_IDLE(universe);
    TRY(check_cells(&universe->field, cells));
    if (universe->tick >= PHYSICAL_NOVA_TICK)
        return universe_refuse_in_epoch(universe,
                                        "the field can be set only before the Physical Nova");
    const bool was_uneven = universe->field.state.uneven;
    TRY(field_replace(&universe->field, rgb, amount, &universe->workers));
    if (!amount && !was_uneven) return BPT_OK;
    matter_forget_stages(&universe->matter);
    if (universe_epoch(universe) == BPT_EPOCH_ROAMING)
        matter_prepare(&universe->matter, MATTER_PROTO_WELL_STAGES, field_amount(&universe->field),
                       &universe->workers);
    return BPT_OK;
}

bpt_status bpt_universe_field(const bpt_universe *universe, uint8_t *rgba, size_t cells)
{
    EXACT_FLOATS;
    REQUIRE_IDLE(universe);
    REQUIRE(rgba);
    TRY(check_cells(&universe->field, cells));
    field_read(&universe->field, rgba, &universe->workers);
    return BPT_OK;
}
