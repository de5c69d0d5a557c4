import * as THREE from "three";

const vertexShader = `
#include <common>
#include <shadowmap_pars_vertex>
varying vec3 viewPosition;
varying vec3 viewNormal;

void main() {
  #include <beginnormal_vertex>
  #include <defaultnormal_vertex>
  #include <begin_vertex>
  #include <project_vertex>
  #include <worldpos_vertex>
  #include <shadowmap_vertex>
  viewPosition = mvPosition.xyz;
  viewNormal = normalize(transformedNormal);
}`;

// three.js gives its lights in view space. Their colours include the intensity.
const fragmentShader = (rimlight, shading) => `
#include <common>
#include <packing>
#include <lights_pars_begin>
#include <shadowmap_pars_fragment>
${rimlight}

varying vec3 viewPosition;
varying vec3 viewNormal;

struct Surface { vec3 normal; vec3 view; };
// The shadow is 1 in the light, and is not part of the attenuation.
struct Arriving { vec3 direction; vec3 color; float attenuation; float shadow; };
// What shadeLight gave, the lights' colours as they arrive without shadows, and the ambient light.
struct Sums { vec3 shaded; vec3 arriving; vec3 ambient; };

${shading}

void add(inout Sums sums, Surface surface, Arriving light) {
  sums.shaded += shadeLight(surface, light);
  sums.arriving += light.attenuation * light.color;
}

Arriving fromBulb(vec3 position, vec3 color, float range, float decay) {
  vec3 offset = position - viewPosition;
  float falloff = rl_attenuation_threejs(length(offset), range, decay);
  return Arriving(rl_safe_normalize(offset), color, falloff, 1.0);
}

#define SHADOW_OPTIONS(of) of.shadowMapSize, of.shadowIntensity, of.shadowBias, of.shadowRadius

// The loops are unrolled, since only a constant may choose a shadow map.
void main() {
  vec3 view = isOrthographic ? vec3(0.0, 0.0, 1.0) : rl_safe_normalize(-viewPosition);
  Surface surface = Surface(rl_safe_normalize(viewNormal), view);
  #ifdef DOUBLE_SIDED
  if (!gl_FrontFacing) surface.normal = -surface.normal;
  #endif
  Sums sums = Sums(vec3(0.0), vec3(0.0), ambientLightColor);
  Arriving light;

  #if NUM_HEMI_LIGHTS > 0
  for (int i = 0; i < NUM_HEMI_LIGHTS; i++) {
    HemisphereLight sky = hemisphereLights[i];
    sums.ambient += rl_hemisphere_ambient(surface.normal, sky.direction, sky.groundColor, sky.skyColor);
  }
  #endif

  #pragma unroll_loop_start
  for (int i = 0; i < NUM_DIR_LIGHTS; i++) {
    light = Arriving(directionalLights[i].direction, directionalLights[i].color, 1.0, 1.0);
    #if defined(USE_SHADOWMAP) && UNROLLED_LOOP_INDEX < NUM_DIR_LIGHT_SHADOWS
    if (receiveShadow) light.shadow = getShadow(
      directionalShadowMap[i], SHADOW_OPTIONS(directionalLightShadows[i]), vDirectionalShadowCoord[i]
    );
    #endif
    add(sums, surface, light);
  }
  #pragma unroll_loop_end

  #pragma unroll_loop_start
  for (int i = 0; i < NUM_POINT_LIGHTS; i++) {
    light = fromBulb(
      pointLights[i].position, pointLights[i].color, pointLights[i].distance, pointLights[i].decay
    );
    #if defined(USE_SHADOWMAP) && UNROLLED_LOOP_INDEX < NUM_POINT_LIGHT_SHADOWS
    // three.js has no variance shadow maps for point lights.
    #ifndef SHADOWMAP_TYPE_VSM
    if (receiveShadow) light.shadow = getPointShadow(
      pointShadowMap[i], SHADOW_OPTIONS(pointLightShadows[i]), vPointShadowCoord[i],
      pointLightShadows[i].shadowCameraNear, pointLightShadows[i].shadowCameraFar
    );
    #endif
    #endif
    add(sums, surface, light);
  }
  #pragma unroll_loop_end

  #pragma unroll_loop_start
  for (int i = 0; i < NUM_SPOT_LIGHTS; i++) {
    light = fromBulb(
      spotLights[i].position, spotLights[i].color, spotLights[i].distance, spotLights[i].decay
    );
    light.attenuation *= rl_spot_threejs(
      dot(light.direction, spotLights[i].direction), spotLights[i].penumbraCos, spotLights[i].coneCos
    );
    #if defined(USE_SHADOWMAP) && UNROLLED_LOOP_INDEX < NUM_SPOT_LIGHT_SHADOWS
    if (receiveShadow) light.shadow = getShadow(
      spotShadowMap[i], SHADOW_OPTIONS(spotLightShadows[i]), vSpotLightCoord[i]
    );
    #endif
    add(sums, surface, light);
  }
  #pragma unroll_loop_end

  gl_FragColor = vec4(shadeSurface(surface, sums), 1.0);
  #include <tonemapping_fragment>
  #include <colorspace_fragment>
}`;

/**
 * A material under the scene's ambient, hemisphere, directional, point and spot lights, and their
 * shadows. The lights' colours are three.js's own: nothing is divided by π here.
 *
 * @param {string} rimlight The text of rimlight.glsl.
 * @param {Record<string, unknown>} values The value of each uniform that `shading` declares.
 * @param {string} shading GLSL that defines `vec3 shadeLight(Surface, Arriving)`, which is what one
 *   light adds, and `vec3 shadeSurface(Surface, Sums)`, which is the linear colour.
 * @returns {THREE.ShaderMaterial}
 */
export function litMaterial(rimlight, values, shading) {
  const own = Object.entries(values).map(([name, value]) => [name, { value }]);
  return new THREE.ShaderMaterial({
    lights: true,
    uniforms: { ...THREE.UniformsUtils.clone(THREE.UniformsLib.lights), ...Object.fromEntries(own) },
    vertexShader,
    fragmentShader: fragmentShader(rimlight, shading),
  });
}
