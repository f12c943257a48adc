// A three.js host for check_package.py. The universe is moved, turned and scaled within its world.
import { Camera } from "libbpt";
import { ToneMapper, UniverseObject } from "libbpt/three";
import * as THREE from "three";

const renderer = new THREE.WebGLRenderer();
document.body.append(renderer.domElement);
renderer.setSize(innerWidth, innerHeight);
const camera = new THREE.PerspectiveCamera(50, innerWidth / innerHeight);
const cosmos = new UniverseObject();
cosmos.position.set(30, -4, 7);
cosmos.rotation.set(0.3, 1, -0.5);
cosmos.scale.setScalar(5);
const wall = new THREE.Mesh(new THREE.PlaneGeometry(1000, 1000), new THREE.MeshBasicMaterial());
wall.visible = false;
const world = new THREE.Scene().add(cosmos, camera.add(wall));
const tone = new ToneMapper(renderer);

function draw() {
  cosmos.update(0, camera, renderer);
  tone.render(world, camera);
}

/** The last frame is drawn with the camera back in the host's hands. */
function show(tick, place) {
  cosmos.player.seek(tick);
  cosmos.player.wait();
  cosmos.view.point_budget = cosmos.player.scene.pointBudget(innerWidth, innerHeight);
  camera.fov = THREE.MathUtils.radToDeg(new Camera(cosmos.player.scene).aim().fov_y);
  cosmos.jumpTo(place);
  draw();
  cosmos.release();
  draw();
}

/** Across the whole picture, at this share of the distance to the universe's centre. */
function addWall(share, colour) {
  wall.position.z = -share * camera.position.distanceTo(cosmos.position);
  wall.material.color.set(colour);
  wall.visible = true;
  draw();
}

/** What a ray just below the middle of the picture meets, nearest first. */
function castAhead() {
  const caster = new THREE.Raycaster();
  caster.setFromCamera(new THREE.Vector2(0, -0.3), camera);
  return caster.intersectObject(world).map(({ object }) => object.type);
}

Object.assign(window, { show, addWall, castAhead });
