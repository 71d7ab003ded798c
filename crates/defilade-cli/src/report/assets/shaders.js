// Colours the level's own triangles. Where one is at the height of a floor, it takes that cell's colour from the layer.
import { KINDS, kindNumber } from "#report/model.js";

export const vertexShader = `
  attribute float kind;
  varying vec3 place;
  flat varying int ownKind;

  void main() {
    place = position;
    ownKind = int(kind);
    gl_Position = projectionMatrix * viewMatrix * vec4(position, 1.0);
  }
`;

export const fragmentShader = `
  uniform highp sampler2D layer, overlay, heights, rows, cut;
  uniform vec3 colours[${Object.keys(KINDS).length}];
  uniform float cellSize;
  uniform bool isCut, hasOverlay;
  varying vec3 place;
  flat varying int ownKind;

  const int SEE_THROUGH = ${kindNumber("seeThrough")}, BUSH = ${kindNumber("bush")}, GROUND = ${kindNumber("ground")};
  const vec3 SUN = normalize(vec3(-0.55, 0.75, 0.3));

  // The row in a layer of the floor that is nearest in height, or -1.
  int floorRow(ivec2 cell) {
    float least = ownKind == GROUND ? 1e9 : 0.45 + cellSize;
    int nearest = -1;
    for (int storey = 0; storey < textureSize(rows, 0).y; storey++) {
      int row = int(texelFetch(rows, ivec2(cell.y, storey), 0).r);
      float gap = row < 0 ? 1e9 : abs(texelFetch(heights, ivec2(cell.x, row), 0).r - place.y);
      if (gap < least) {
        least = gap;
        nearest = row;
      }
    }
    return nearest;
  }

  // 1 on the lines of a grid of metres, and 0 between them and where they would be too close to tell apart.
  float gridLine(vec3 normal) {
    vec3 pixel = fwidth(place) + 1e-6;
    vec3 near = 1.0 - clamp(abs(fract(place + 0.5) - 0.5) / pixel, 0.0, 1.0);
    near *= (1.0 - smoothstep(0.03, 0.12, pixel)) * step(abs(normal), vec3(0.7));
    return max(near.x, max(near.y, near.z));
  }

  void main() {
    vec3 normal = normalize(cross(dFdx(place), dFdy(place)));
    float grid = gridLine(normal);
    ivec2 cell = ivec2(floor(place.xz / cellSize));
    ivec2 inside = clamp(cell, ivec2(0), textureSize(cut, 0) - 1);
    if (isCut && ownKind < GROUND && place.y > texelFetch(cut, inside, 0).r) discard;

    bool mayBeFloor = cell == inside && normal.y > 0.25 && ownKind <= GROUND && ownKind != BUSH;
    int row = mayBeFloor ? floorRow(cell) : -1;
    vec4 colour = row < 0 ? vec4(0.0) : texelFetch(layer, ivec2(cell.x, row), 0);
    if (colour.a > 0.0) {
      vec4 over = hasOverlay ? texelFetch(overlay, ivec2(cell.x, row), 0) : vec4(0.0);
      // Level ground has exactly the colours of the key.
      float light = 1.0 + 0.45 * (dot(normal, SUN) - SUN.y);
      gl_FragColor = vec4(mix(colour.rgb, over.rgb, over.a) * light, 1.0);
      return;
    }
    // A mesh of holes lets what is behind show, with no sorting.
    if (ownKind == SEE_THROUGH && (int(gl_FragCoord.x) % 3 != 0 || int(gl_FragCoord.y) % 2 != 0)) discard;
    float light = (0.6 + 0.34 * dot(normal, SUN) + 0.14 * dot(normal, normalize(cameraPosition - place))) * (1.0 - 0.16 * grid);
    gl_FragColor = vec4(colours[ownKind] * light * (gl_FrontFacing ? 1.0 : 0.62), 1.0);
  }
`;
