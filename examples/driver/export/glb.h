/* A frame as binary glTF 2.0. */
#ifndef DRIVER_GLB_H
#define DRIVER_GLB_H

#include "../options.h"

void glb_write(bpt_scene *scene, const options *options);

#endif
