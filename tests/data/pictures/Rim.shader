Shader "Rim"
{
    Properties
    {
        _MainTex ("Texture", 2D) = "white" {}
        _Color ("Colour", Color) = (0.5, 0.25, 1, 1)
        [HDR] _Glow ("Glow", Color) = (0.5, 0, 0)
        _Power ("Power", Range(1, 8)) = 2
        [Toggle] _IsLit ("Lit", Float) = 1
    }
    SubShader
    {
        Pass
        {
            Tags { "LightMode" = "ShadowCaster" }
            CGPROGRAM
            #pragma vertex place
            #pragma fragment nothing
            #include "UnityCG.cginc"
            float4 place(float4 vertex : POSITION) : SV_POSITION { return UnityObjectToClipPos(vertex); }
            fixed4 nothing() : SV_Target { return 0; }
            ENDCG
        }
        Pass
        {
            Tags { "LightMode" = "ForwardBase" }
            Blend SrcAlpha OneMinusSrcAlpha
            CGPROGRAM
            #pragma vertex vert
            #pragma fragment frag
            #include "UnityCG.cginc"
            #include "Lighting.cginc"

            sampler2D _MainTex;
            float4 _MainTex_ST, _Color, _Glow;
            float _Power, _IsLit;

            struct v2f { float4 pos : SV_POSITION; float2 a : TEXCOORD0; float3 b : TEXCOORD1; float3 c : TEXCOORD2; };

            v2f vert(appdata_base v)
            {
                v2f o;
                o.pos = UnityObjectToClipPos(v.vertex);
                o.a = TRANSFORM_TEX(v.texcoord, _MainTex);
                o.b = UnityObjectToWorldNormal(v.normal);
                o.c = WorldSpaceViewDir(v.vertex);
                return o;
            }

            fixed4 frag(v2f i) : SV_Target
            {
                float3 light = _IsLit > 0 ? _LightColor0.rgb * saturate(dot(i.b, _WorldSpaceLightPos0.xyz)) : 1;
                float rim = pow(1 - saturate(dot(i.b, normalize(i.c))), _Power);
                return fixed4(tex2D(_MainTex, i.a).rgb * _Color.rgb * light + _Glow.rgb * rim, _Color.a);
            }
            ENDCG
        }
    }
}
