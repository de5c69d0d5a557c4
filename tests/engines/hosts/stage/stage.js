// The scene in which a material of three.js and its match are both drawn, and the page's options.
import * as THREE from "three";

export const options = new URLSearchParams(location.search);

/**
 * The text with the mistake that the options `from` and `to` ask for, if they do.
 *
 * @param {string} text
 * @returns {string}
 */
export function planted(text) {
  if (!options.has("from")) return text;
  const parts = text.split(options.get("from"));
  if (parts.length !== 2) throw new Error(`${options.get("from")} occurs ${parts.length - 1} times`);
  return parts.join(options.get("to"));
}

/**
 * Draws a ball and a ring before a wall, where each of three lights casts shadows.
 *
 * @param {THREE.WebGLRenderer} renderer Or a `WebGPURenderer`.
 * @param {THREE.Material} material
 */
export function draw(renderer, material) {
  const place = (object, ...position) => {
    object.position.set(...position);
    object.castShadow = object.receiveShadow = true;
    if (object.shadow) object.shadow.normalBias = 0.03;
    return object;
  };
  const wall = new THREE.PlaneGeometry(8, 8);
  if (options.has("two-sided")) {
    material.side = THREE.DoubleSide;
    wall.rotateY(Math.PI);
  }
  const scene = new THREE.Scene().add(
    place(new THREE.Mesh(new THREE.SphereGeometry(0.8, 64, 32), material), -0.3, -0.2, 0),
    place(new THREE.Mesh(new THREE.TorusGeometry(0.35, 0.14, 24, 48), material), 0.6, 0.6, 0.8),
    place(new THREE.Mesh(wall, material), 0, 0, -1),
    place(new THREE.DirectionalLight(0xfff0e0, 1.2), -3, 2, 3),
    place(new THREE.PointLight(0x40ffff, 7, 7, 2), 1.8, -1.4, 1.4),
    place(new THREE.SpotLight(0xff6060, 6, 9, 0.35, 0.5, 1.5), 1.6, 1.5, 3),
    new THREE.AmbientLight(0x8080ff, 0.3),
    new THREE.HemisphereLight(0xc0e0ff, 0x604020, 0.3),
  );
  const camera = options.has("orthographic")
    ? new THREE.OrthographicCamera(-1.7, 1.7, 1.7, -1.7, 0.1, 20)
    : new THREE.PerspectiveCamera(40, 1, 0.1, 20);
  // Turned and rolled, so that view space is not world space.
  camera.position.set(-0.8, 0.5, 4.5);
  camera.up.set(0.2, 1, 0);
  camera.lookAt(0, 0, 0);
  renderer.shadowMap.enabled = true;
  if (options.has("variance")) renderer.shadowMap.type = THREE.VSMShadowMap;
  renderer.setSize(512, 512);
  renderer.render(scene, camera);
  document.body.append(renderer.domElement);
}
