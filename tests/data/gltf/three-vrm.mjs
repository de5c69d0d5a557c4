// Converts old.gltf to MToon 1.0 with three-vrm. Run it here, with @pixiv/three-vrm installed.
import { readFileSync, writeFileSync } from 'node:fs';
import { VRMMaterialsV0CompatPlugin } from '@pixiv/three-vrm-materials-v0compat';

const json = JSON.parse(readFileSync('old.gltf', 'utf8'));
await new VRMMaterialsV0CompatPlugin({ json }).beforeRoot();
writeFileSync('old-by-three-vrm.gltf', JSON.stringify({ asset: json.asset, materials: json.materials }) + '\n');
