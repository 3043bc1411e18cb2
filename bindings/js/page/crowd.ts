// Draws the sprites with WebGL, in one call. The shader places each between its last two ticks.
import { Ink, SPRITE_FLOATS, type View } from "./messages.js";

const INKS: Record<Ink, number> = {
  [Ink.YourSpear]: 0x56b4e9,
  [Ink.YourBow]: 0xa9e0ff,
  [Ink.YourKnight]: 0x4a80f5,
  [Ink.TheirSpear]: 0xf5a623,
  [Ink.TheirBow]: 0xffd98a,
  [Ink.TheirKnight]: 0xf0602e,
  [Ink.Selected]: 0x3cffa0,
  [Ink.Arrow]: 0xffffff,
};

const VERTEX_SHADER = `#version 300 es
layout(location = 0) in vec4 places;
layout(location = 1) in vec4 looks;
uniform vec4 area;
uniform float zoom, blend;
uniform vec3 inks[${Object.keys(INKS).length}];
out vec3 ink;
out vec2 facing;
out float radius;
void main() {
  vec2 place = (mix(places.xy, places.zw, blend) - area.xy) / area.zw;
  gl_Position = vec4(2.0 * place.x - 1.0, 1.0 - 2.0 * place.y, 0.0, 1.0);
  radius = max(looks.z * zoom, 0.6);
  gl_PointSize = 2.0 * radius + 1.0;
  facing = looks.xy;
  ink = inks[int(looks.w)];
}`;

// A disc, which from near by has a dark rim and an eye on the side that it faces.
const FRAGMENT_SHADER = `#version 300 es
precision mediump float;
in vec3 ink;
in vec2 facing;
in float radius;
out vec4 colour;
void main() {
  vec2 offset = (gl_PointCoord - 0.5) * (2.0 * radius + 1.0);
  float cover = clamp(radius + 0.5 - length(offset), 0.0, 1.0);
  float eye = clamp(0.26 * radius + 0.5 - length(offset - 0.52 * radius * facing), 0.0, 1.0);
  float rim = smoothstep(0.7 * radius, radius, length(offset));
  float detail = smoothstep(2.0, 4.0, radius) * length(facing);
  colour = vec4(ink * (1.0 - detail * max(0.7 * eye, 0.35 * rim)), 1.0) * cover;
}`;

function link(gl: WebGL2RenderingContext): WebGLProgram {
  const program = gl.createProgram();
  for (const [kind, source] of [
    [gl.VERTEX_SHADER, VERTEX_SHADER],
    [gl.FRAGMENT_SHADER, FRAGMENT_SHADER],
  ] as const) {
    const shader = gl.createShader(kind);
    if (!shader) throw new Error("WebGL cannot make a shader");
    gl.shaderSource(shader, source);
    gl.compileShader(shader);
    gl.attachShader(program, shader);
  }
  gl.linkProgram(program);
  if (!gl.getProgramParameter(program, gl.LINK_STATUS)) throw new Error(`WebGL: ${gl.getProgramInfoLog(program)}`);
  return program;
}

export class Crowd {
  readonly #gl: WebGL2RenderingContext;
  readonly #program: WebGLProgram;
  #count = 0;

  constructor(canvas: HTMLCanvasElement) {
    const gl = canvas.getContext("webgl2", { antialias: false, depth: false });
    if (!gl) throw new Error("This page needs WebGL 2");
    [this.#gl, this.#program] = [gl, link(gl)];
    gl.useProgram(this.#program);
    gl.bindBuffer(gl.ARRAY_BUFFER, gl.createBuffer());
    for (const attribute of [0, 1]) {
      gl.enableVertexAttribArray(attribute);
      gl.vertexAttribPointer(attribute, 4, gl.FLOAT, false, 4 * SPRITE_FLOATS, 16 * attribute);
    }
    const inks = Object.values(INKS).flatMap((rgb) => [16, 8, 0].map((shift) => ((rgb >> shift) & 0xff) / 255));
    gl.uniform3fv(this.#uniform("inks"), inks);
    gl.enable(gl.BLEND);
    gl.blendFunc(gl.ONE, gl.ONE_MINUS_SRC_ALPHA);
  }

  take(sprites: Float32Array): void {
    this.#gl.bufferData(this.#gl.ARRAY_BUFFER, sprites, this.#gl.STREAM_DRAW);
    this.#count = sprites.length / SPRITE_FLOATS;
  }

  draw({ area }: View, blend: number): void {
    const gl = this.#gl;
    gl.viewport(0, 0, gl.canvas.width, gl.canvas.height);
    gl.uniform4f(this.#uniform("area"), area.x, area.y, area.width, area.height);
    gl.uniform1f(this.#uniform("zoom"), gl.canvas.width / area.width);
    gl.uniform1f(this.#uniform("blend"), blend);
    gl.clear(gl.COLOR_BUFFER_BIT);
    gl.drawArrays(gl.POINTS, 0, this.#count);
  }

  #uniform(name: string): WebGLUniformLocation | null {
    return this.#gl.getUniformLocation(this.#program, name);
  }
}
