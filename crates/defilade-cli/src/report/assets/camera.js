// The camera of the 3D view: it looks at a target from a distance. Its axes are those of `model.js`.
import { PerspectiveCamera, Ray, Vector3 } from "#report/vendor/three.js";

const STEEPEST = 1.55;
const USUAL = { yaw: 0.45, pitch: -0.85 };
const NEAREST = 0.5;

export class Camera {
  lens = new PerspectiveCamera();
  /** Counts its moves. */
  revision = 0;
  target = new Vector3();
  distance = 10;
  /** In radians: clockwise from north, and up from level. */
  yaw = USUAL.yaw;
  pitch = USUAL.pitch;
  /** In degrees, from top to bottom. */
  field = 40;
  /** The furthest that anything is from the target. */
  reach = 1000;
  size = [1, 1];
  #forward = new Vector3();
  #right = new Vector3();
  #up = new Vector3();

  get eye() {
    return this.lens.position;
  }

  /** Takes up changes to its fields. */
  update() {
    const { yaw, pitch, lens } = this;
    this.#forward.set(Math.sin(yaw) * Math.cos(pitch), Math.sin(pitch), -Math.cos(yaw) * Math.cos(pitch));
    this.#right.set(Math.cos(yaw), 0, Math.sin(yaw));
    this.#up.crossVectors(this.#right, this.#forward);
    lens.position.copy(this.target).addScaledVector(this.#forward, -this.distance);
    lens.rotation.set(pitch, -yaw, 0, "YXZ");
    Object.assign(lens, { fov: this.field, aspect: this.size[0] / this.size[1], near: this.distance / 100, far: this.distance + 4 * this.reach });
    lens.updateProjectionMatrix();
    this.revision++;
  }

  /** Pixels for each metre, one metre away. */
  get focalLength() {
    return this.size[1] / 2 / Math.tan((this.field * Math.PI) / 360);
  }

  depthOf(vector) {
    return vector.dot(this.#forward) - this.eye.dot(this.#forward);
  }

  project(vector) {
    const scale = this.focalLength / this.depthOf(vector);
    const from = vector.clone().sub(this.eye);
    return [this.size[0] / 2 + scale * from.dot(this.#right), this.size[1] / 2 - scale * from.dot(this.#up)];
  }

  rayThrough([x, y]) {
    const way = this.#forward.clone().multiplyScalar(this.focalLength);
    way.addScaledVector(this.#right, x - this.size[0] / 2).addScaledVector(this.#up, this.size[1] / 2 - y);
    return new Ray(this.eye.clone(), way.normalize());
  }

  /** Looks at a target from the usual side, as near as has some points in the picture. */
  frame(target, points) {
    Object.assign(this, USUAL);
    this.target.copy(target);
    this.update();
    const needed = (point) => {
      const from = point.clone().sub(this.target);
      const sideways = Math.max(Math.abs(from.dot(this.#right)) / this.size[0], Math.abs(from.dot(this.#up)) / this.size[1]);
      return 2.25 * sideways * this.focalLength - from.dot(this.#forward);
    };
    this.distance = Math.max(10 * NEAREST, ...points.map(needed));
    this.update();
  }

  orbit(right, up) {
    this.yaw += right;
    this.pitch = Math.max(-STEEPEST, Math.min(STEEPEST, this.pitch + up));
    this.update();
  }

  /** The same about the eye. */
  turn(right, up) {
    const eye = this.eye.clone();
    this.orbit(right, up);
    this.standAt(eye);
  }

  standAt(eye) {
    this.target.copy(eye).addScaledVector(this.#forward, this.distance);
    this.update();
  }

  /** Moves along the ground, so that the target shifts by so many pixels. */
  pan(right, down) {
    const metres = this.distance / this.focalLength;
    const back = new Vector3(-this.#right.z, 0, this.#right.x);
    this.target.addScaledVector(this.#right, right * metres).addScaledVector(back, (down * metres) / Math.max(0.3, -Math.sin(this.pitch)));
    this.update();
  }

  /** In metres. */
  fly(right, up, ahead) {
    this.target.addScaledVector(this.#right, right).addScaledVector(this.#forward, ahead).y += up;
    this.update();
  }

  /** Goes towards a point, which stays where it is on the screen. */
  approach(point, factor) {
    const distance = Math.max(NEAREST, Math.min(8 * this.reach, this.distance / factor));
    this.target.lerp(point, 1 - distance / this.distance);
    this.distance = distance;
    this.update();
  }

  /** Keeps the picture, and takes what is so far ahead for its target. */
  aimAt(distance) {
    const eye = this.eye.clone();
    this.distance = Math.max(NEAREST, distance);
    this.standAt(eye);
  }
}
