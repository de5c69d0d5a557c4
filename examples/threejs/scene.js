import * as THREE from "three";

/**
 * A ball under a sun from the upper left, a cyan lamp at the lower right, and a red spot.
 *
 * three.js's materials divide by π, so an intensity of π gives the full albedo.
 *
 * @param {THREE.Material} material
 * @returns {THREE.Scene}
 */
export function ballScene(material) {
  const ball = new THREE.Mesh(new THREE.SphereGeometry(1, 128, 64), material);
  const ambient = new THREE.AmbientLight(new THREE.Color(0.05, 0.05, 0.15), Math.PI);
  const sun = new THREE.DirectionalLight("white", 0.6 * Math.PI);
  sun.position.set(-0.8, 0.6, 0);
  const lamp = new THREE.PointLight("cyan", 0.8 * Math.PI, 2.8);
  lamp.position.set(2, -1.5, 0.5);
  const spot = new THREE.SpotLight("red", 0.25 * Math.PI, 2.8, THREE.MathUtils.degToRad(12), 0.5);
  spot.position.set(0, -0.3, 3);
  spot.target.position.set(0, -0.3, 0);
  return new THREE.Scene().add(ball, ambient, sun, lamp, spot, spot.target);
}
