/* Drawing a scene with OpenGL, in the library's shaders. */
#ifndef VIEWER_PAINTER_H
#define VIEWER_PAINTER_H

#include "../driver/picture.h"

#include <bpt/scene.h>

typedef struct painter painter;

/* For scenes with this one's skin. It needs a current context, whose end frees what it holds there.
 */
painter *painter_create(const bpt_scene *scene);
void painter_destroy(painter *painter);

/* Emits the frame of a view that has a camera, and draws it on the window. */
void painter_draw(painter *painter, bpt_scene *scene, const bpt_view *view, double exposure);

/* The window as it has been drawn. The caller frees the pixels. */
picture painter_read(const painter *painter);

#endif
