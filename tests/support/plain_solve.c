/* The mesh's equations solved the plain way, with no transform, beside our solve.
 */
#include "core/math/random.h"
#include "matter/gravity/mesh.h"
#include "support/gravity_checks.h"

#include <math.h>
#include <stdlib.h>

typedef struct equations {
    size_t side;
    double screening;
    double *upward, *round, *area; /* By row: the couplings with the next row and column. */
} equations;

static equations equations_for(const skin *skin, double smoothing)
{
    const size_t side = skin->side;
    double *rows = calloc(3 * side, sizeof *rows);
    const equations made = {side, smoothing > 0 ? pow(smoothing, -2) : 0, rows, rows + side,
                            rows + 2 * side};
    const double ratio = skin->ring_radius / skin->tube_radius, step = 2 * M_PI / side;
    for (size_t row = 0; row < side; row++) {
        const double angle = (row + 0.5) * step;
        made.upward[row] = ratio * (1 + skin->eccentricity * cos(angle + step / 2));
        made.round[row] = 1 / (ratio * (1 + skin->eccentricity * cos(angle)));
        for (int i = -99; i < 100; i++)
            made.area[row] +=
                (1 - abs(i) / 100.0) * (1 + skin->eccentricity * cos(angle + step * i / 100)) / 100;
    }
    return made;
}

/* Minus the Laplacian, plus the screening, over each node's area. Returns u . result. */
static double apply(const equations *eq, const double *u, double *result)
{
    const size_t side = eq->side, wrap = side - 1;
    double product = 0;
    for (size_t row = 0; row < side; row++) {
        const size_t below = (row - 1) & wrap, above = (row + 1) & wrap;
        for (size_t i = 0; i < side; i++) {
            const double *line = u + row * side, here = line[i];
            result[row * side + i] =
                eq->upward[row] * (here - u[above * side + i]) +
                eq->upward[below] * (here - u[below * side + i]) +
                eq->round[row] * (2 * here - line[(i - 1) & wrap] - line[(i + 1) & wrap]) +
                eq->screening * eq->area[row] * here;
            product += here * result[row * side + i];
        }
    }
    return product;
}

/* `u` starts at zero, and `residual` at the right-hand side. */
static void conjugate_gradients(const equations *eq, double *u, double *residual)
{
    const size_t count = eq->side * eq->side;
    double *direction = calloc(2 * count, sizeof *direction), *image = direction + count;
    double first = 0;
    for (size_t i = 0; i < count; i++) first += residual[i] * residual[i];
    for (double squares = first, before = first; squares > 1e-20 * first;) {
        for (size_t i = 0; i < count; i++)
            direction[i] = residual[i] + squares / before * direction[i];
        const double length = squares / apply(eq, direction, image);
        before = squares;
        squares = 0;
        for (size_t i = 0; i < count; i++) {
            u[i] += length * direction[i];
            residual[i] -= length * image[i];
            squares += residual[i] * residual[i];
        }
    }
    free(direction);
}

static void layout(void *owner, arena *arena)
{
    mesh_layout(owner, arena);
}

/* Compares them less their means, when the equation leaves the constant free. */
static double rms_error(const mesh *mesh, const double *plain, bool constant_is_free)
{
    const size_t side = mesh->skin.side, count = side * side;
    double ours_mean = 0, plain_mean = 0, errors = 0, squares = 0;
    for (size_t i = 0; constant_is_free && i < count; i++) {
        ours_mean += mesh_row(mesh, i / side)[i % side] / (double)count;
        plain_mean += plain[i] / count;
    }
    for (size_t i = 0; i < count; i++) {
        errors += pow(mesh_row(mesh, i / side)[i % side] - ours_mean - (plain[i] - plain_mean), 2);
        squares += pow(plain[i] - plain_mean, 2);
    }
    return sqrt(errors / squares);
}

double mesh_solve_error(uint32_t side, double hole, double smoothing)
{
    const size_t count = (size_t)side * side;
    workers workers;
    void *block;
    if (workers_create(&workers, NULL) != BPT_OK) abort();
    mesh mesh = {.skin = hole > 0 ? skin_torus(side, hole) : skin_flat(side),
                 .threads = workers.host.threads};
    if (arena_build(&workers.host, layout, &mesh, "a mesh", &block) != BPT_OK) abort();
    mesh_init(&mesh);

    const equations eq = equations_for(&mesh.skin, smoothing);
    double *plain = calloc(2 * count, sizeof *plain), *source = plain + count, total = 0;
    for (size_t i = 0; i < count; i++) {
        const float mass = (float)(2 * random_unit((random_key){3}, i) * eq.area[i / side]);
        total += source[i] = mesh_row(&mesh, i / side)[i % side] = mass;
    }
    for (size_t i = 0; i < count; i++)
        source[i] = smoothing > 0 ? source[i] * eq.screening
                                  : total / count * eq.area[i / side] - source[i];
    conjugate_gradients(&eq, plain, source);
    mesh_factor(&mesh, smoothing, &workers);
    mesh_solve(&mesh, (mesh_source){.mean = smoothing > 0 ? 0 : total / count}, &workers);

    const double error = rms_error(&mesh, plain, smoothing == 0);
    free(plain);
    free(eq.upward);
    memory_release(&workers.host, block);
    workers_destroy(&workers);
    return error;
}
