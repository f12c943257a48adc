/* Getting the skin's mesh and texture from the scene, and setting up its triangles. */
#include "render/skin/surface.h"

#include <string.h>

/* The depth over which a point goes behind the skin, in radii of the frame. */
static const float SOFTNESS_IN_RADII = 0.01F;

/* A mesh of one quad by two has vertices that the full one shares, and they tell one skin from
 * another. The full one takes a millisecond or two to make. */
static bpt_status fetch_mesh(surface_mesh *mesh, const bpt_scene *scene)
{
    enum { PROBE_ROWS = 2, THROAT = MESH_ROWS / 2 * (MESH_COLUMNS + 1) };
    bpt_vertex probe[2 * (PROBE_ROWS + 1)];
    uint32_t indices[6 * PROBE_ROWS];
    TRY(bpt_scene_mesh(scene, 1, PROBE_ROWS, probe, indices));
    const bpt_vertex *known = mesh->vertices;
    if (probe[0].x == known[0].x && probe[0].z == known[0].z && probe[2].z == known[THROAT].z)
        return BPT_OK;
    return bpt_scene_mesh(scene, MESH_COLUMNS, MESH_ROWS, mesh->vertices, &mesh->indices[0][0]);
}

/* Spreads the rows out so that each can wrap, and leaves room to read four texels anywhere. */
static bpt_status fetch_texture(buffer *texture, const bpt_workers *workers, bpt_scene *scene)
{
    const size_t side = bpt_scene_skin_side(scene);
    TRY(buffer_reserve(texture, workers, (side + 1) * (side + 1) * sizeof(uint32_t),
                       "the skin's texture"));
    TRY(bpt_scene_paint_skin(scene, texture->data, side * side));
    uint32_t *texels = texture->data;
    for (size_t row = side; row-- > 0;) {
        uint32_t *moved =
            memmove(&texels[row * (side + 1)], &texels[row * side], side * sizeof *texels);
        moved[side] = moved[0];
    }
    return BPT_OK;
}

/* Returns 1 if the eye is outside the skin and -1 if it is inside, by the nearest vertex. */
static double project_vertices(surface_mesh *mesh, const pinhole *pinhole, const bpt_frame *frame)
{
    const double3 eye =
        step3(pinhole->eye, (double3){frame->origin[0], frame->origin[1], frame->origin[2]}, 1);
    double nearest = __builtin_inf(), side = 1;
    for (int i = 0; i < MESH_VERTICES; i++) {
        const bpt_vertex *v = &mesh->vertices[i];
        const double3 to_eye = step3(eye, (double3){v->x, v->y, v->z}, -frame->scale);
        const double height = dot3((double3){v->normal[0], v->normal[1], v->normal[2]}, to_eye);
        const double distance = __builtin_sqrt(dot3(to_eye, to_eye));
        mesh->projected[i] = pinhole_direction(pinhole, scale3(to_eye, -1));
        mesh->facing[i] = distance > 0 ? (float)(height / distance) : 0;
        if (distance < nearest) nearest = distance, side = height < 0 ? -1 : 1;
    }
    return side;
}

static plane plane_from(double3 homogeneous, rectangle bounds)
{
    const double3 corner = {bounds.columns.first, bounds.rows.first, 1};
    return (plane){(float)dot3(homogeneous, corner), (float)homogeneous.x, (float)homogeneous.y};
}

static double3 blend(const double3 weights[3], double a, double b, double c)
{
    return step3(step3(scale3(weights[0], a), weights[1], b), weights[2], c);
}

/* Works in homogeneous pixels, so that a triangle which crosses the near plane needs no cutting.
 * Returns the rows that it may touch. */
static range set_up_triangle(const surface_pass *pass, int index)
{
    surface_mesh *mesh = pass->mesh;
    const uint32_t *at = mesh->indices[index];
    const double3 p[3] = {mesh->projected[at[0]], mesh->projected[at[1]], mesh->projected[at[2]]};
    triangle *t = &mesh->triangles[index];
    t->bounds.rows = (range){0, 0};
    const double volume = dot3(cross3(p[0], p[1]), p[2]);
    if (!(volume * pass->winding > 0)) return t->bounds.rows;
    t->bounds = pinhole_bounds(&pass->framebuffer->pinhole, p, 3);
    if (range_is_empty(t->bounds.rows)) return t->bounds.rows;

    double3 weights[3];
    for (int k = 0; k < 3; k++) {
        weights[k] = scale3(cross3(p[(k + 1) % 3], p[(k + 2) % 3]), 1 / volume);
        t->weights[k] = plane_from(weights[k], t->bounds);
    }
    const bpt_vertex *a = &mesh->vertices[at[0]], *b = &mesh->vertices[at[1]];
    const bpt_vertex *c = &mesh->vertices[at[2]];
    const double3 u = blend(weights, a->u, b->u, c->u), v = blend(weights, a->v, b->v, c->v);
    t->facing = plane_from(
        blend(weights, mesh->facing[at[0]], mesh->facing[at[1]], mesh->facing[at[2]]), t->bounds);
    t->u = plane_from(u, t->bounds);
    t->v = plane_from(v, t->bounds);

    /* The quotient rule, at the triangle's centre. */
    const double3 nearness = blend(weights, 1, 1, 1);
    const double3 du = step3(u, nearness, -(a->u + b->u + c->u) / 3);
    const double3 dv = step3(v, nearness, -(a->v + b->v + c->v) / 3);
    const double depth = (p[0].z + p[1].z + p[2].z) / 3;
    mesh->gradients[index] = (gradient){(float)(du.x * depth), (float)(dv.x * depth),
                                        (float)(du.y * depth), (float)(dv.y * depth)};
    return t->bounds.rows;
}

static void set_up_group(void *context, uint32_t group, uint32_t worker)
{
    (void)worker;
    const surface_pass *pass = context;
    const range triangles = range_of_group(group, GROUP_TRIANGLES, MESH_TRIANGLES);
    range all = {INT32_MAX, 0};
    for (int i = triangles.first; i < triangles.end; i++) {
        const range rows = set_up_triangle(pass, i);
        if (range_is_empty(rows)) continue;
        if (rows.first < all.first) all.first = rows.first;
        if (rows.end > all.end) all.end = rows.end;
    }
    pass->mesh->group_rows[group] = all;
}

bpt_status surface_draw(surface *surface, framebuffer *framebuffer, bpt_scene *scene,
                        const bpt_frame *frame)
{
    if (frame->skin_gain == 0 && frame->skin_opacity == 0 && frame->skin_rim[0] == 0 &&
        frame->skin_rim[1] == 0 && frame->skin_rim[2] == 0)
        return BPT_OK;

    const bpt_workers *workers = framebuffer->workers;
    const uint64_t strip_bytes = strip_floats(framebuffer) * sizeof(float);
    TRY(buffer_reserve(&surface->mesh, workers, sizeof(surface_mesh), "the skin"));
    TRY(buffer_reserve(&surface->strips, workers, strip_bytes * bpt_workers_threads(workers),
                       "the skin"));
    TRY(fetch_mesh(surface->mesh.data, scene));
    if (frame->skin_gain != 0) TRY(fetch_texture(&surface->texture, workers, scene));

    /* With y down the picture, a triangle that faces the eye from outside has a negative volume. */
    surface_pass pass = {
        .framebuffer = framebuffer,
        .frame = frame,
        .mesh = surface->mesh.data,
        .winding = -project_vertices(surface->mesh.data, &framebuffer->pinhole, frame),
        .texels = surface->texture.data,
        .texture_side = bpt_scene_skin_side(scene),
        .strips = surface->strips.data,
    };
    bpt_workers_run(workers, TRIANGLE_GROUPS, set_up_group, &pass);
    bpt_workers_run(workers, count_groups((uint32_t)framebuffer->pinhole.height, STRIP_ROWS),
                    CHOOSE_KERNEL(framebuffer, draw_skin_strip), &pass);
    framebuffer->skin_opacity = clamp_float(frame->skin_opacity, 0, 1);
    framebuffer->skin_softness = SOFTNESS_IN_RADII * frame->radius;
    return BPT_OK;
}

void surface_release(surface *surface, const bpt_workers *workers)
{
    bpt_workers_release(workers, surface->mesh.data);
    bpt_workers_release(workers, surface->texture.data);
    bpt_workers_release(workers, surface->strips.data);
}
