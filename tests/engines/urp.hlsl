// A stand-in for what the manual's recipe uses of URP's Core.hlsl and Lighting.hlsl. It has their
// names and types, and their rules for which loop finds which light.
//
// LIGHTS must be defined as five lights: the main one, two more directional ones, and two lamps.
#ifndef URP_STAND_IN
#define URP_STAND_IN

#if defined(_CLUSTER_LIGHT_LOOP)
    #define USE_CLUSTER_LIGHT_LOOP 1
#elif defined(_FORWARD_PLUS)
    #define USE_FORWARD_PLUS 1
#endif

#define MAX_VISIBLE_LIGHTS 32
#define UNITY_LOOP [loop]

struct Light {
    half3 direction;
    half3 color;
    float distanceAttenuation;
    half shadowAttenuation;
};

struct InputData {
    float3 positionWS;
    half3 normalWS;
    half3 viewDirectionWS;
    float2 normalizedScreenSpaceUV;
};

static const Light lights[5] = { LIGHTS };

half3 GetWorldSpaceNormalizeViewDir(float3 positionWS) { return half3(0.0, 0.0, 1.0); }
float2 GetNormalizedScreenSpaceUV(float4 positionCS) { return positionCS.xy / 512.0; }
float4 TransformWorldToShadowCoord(float3 positionWS) { return float4(positionWS, 1.0); }

Light GetMainLight(float4 shadowCoord, float3 positionWS, half4 shadowMask) { return lights[0]; }
Light GetAdditionalLight(uint i, float3 positionWS, half4 shadowMask) { return lights[i + 1]; }

#if defined(_CLUSTER_LIGHT_LOOP) || defined(_FORWARD_PLUS)
    #define _ADDITIONAL_LIGHTS 1
    #define URP_FP_DIRECTIONAL_LIGHTS_COUNT 2u

    int GetAdditionalLightsCount() { return 0; }

    // The lamps are in the screen's middle cluster, and no directional light is in any.
    uint ClusterEnd(InputData at) {
        return distance(at.normalizedScreenSpaceUV, float2(0.5, 0.5)) < 0.1 ? 4u : 0u;
    }
    #define LIGHT_LOOP_BEGIN(count) \
        { for (uint lightIndex = 2u; lightIndex < ClusterEnd(inputData); lightIndex++) {
    #define LIGHT_LOOP_END } }
#else
    int GetAdditionalLightsCount() { return 4; }

    #define LIGHT_LOOP_BEGIN(count) for (uint lightIndex = 0u; lightIndex < count; lightIndex++) {
    #define LIGHT_LOOP_END }
#endif

#endif
