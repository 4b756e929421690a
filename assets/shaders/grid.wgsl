// Draws the Grid resource. Lengths are in pixels and colours are linear. A block is a cell, or when far, many.

struct Scene {
    screen_size: vec2<f32>,
    first_block: vec2<f32>,
    // Left, top, right, bottom. Unless the cells are squares, it is in blocks.
    world: vec4<f32>,
    past_major_line: vec2<f32>,
    block_size: f32,
    pixels_per_point: f32,
    grid_strength: f32,
    is_picture: u32,
    is_density: u32,
    fresh_trail: u32,
    is_hexagonal: u32,
    icon_side: u32,
    is_triangular: u32,
    first_points_up: u32,
    grid_line: vec4<f32>,
    outside: vec4<f32>,
    border: vec4<f32>,
    tones: array<vec4<f32>, 256>,
}

@group(0) @binding(0) var<uniform> scene: Scene;
@group(0) @binding(1) var picture: texture_2d<u32>;
// An icon for each tone, 16 to a row.
@group(0) @binding(2) var icons: texture_2d<f32>;

// Blocks start on whole pixels, so cells and grid lines are crisp at any zoom.
fn corner_of(block: vec2<f32>) -> vec2<f32> {
    return floor(scene.first_block + block * scene.block_size + 0.5);
}

// Between rows of hexagons, in their width. These functions are those of lattice.rs.
const HEXAGON_PITCH: f32 = 0.8660254;
const TRIANGLE_HEIGHT: f32 = 1.7320508;

fn blocks_at(pixel: vec2<f32>) -> vec2<f32> {
    let screen = (pixel - scene.first_block) / scene.block_size;
    if scene.is_triangular != 0u {
        return vec2(screen.x, screen.y / TRIANGLE_HEIGHT);
    }
    let row = screen.y / HEXAGON_PITCH;
    return select(screen, vec2(screen.x + 0.5 * row, row), scene.is_hexagonal != 0u);
}

fn centre_of_hexagon(block: vec2<f32>) -> vec2<f32> {
    let middle = block + 0.5;
    return scene.first_block + vec2(middle.x - 0.5 * middle.y, HEXAGON_PITCH * middle.y) * scene.block_size;
}

fn hexagon_at(blocks: vec2<f32>) -> vec2<f32> {
    let within = fract(blocks) - 0.5;
    let east = 2.0 * within.x - within.y;
    let north = within.x - 2.0 * within.y;
    let step = select(vec2(0.0, -sign(north)), vec2(sign(east), 0.0), abs(east) > abs(north));
    return floor(blocks) + select(vec2(0.0), step, max(abs(east), abs(north)) > 1.0);
}

// Half the width of the hexagon whose outline passes through a place.
fn reach_of_hexagon(from_centre: vec2<f32>) -> f32 {
    let offset = abs(from_centre);
    return max(offset.x, 0.5 * offset.x + HEXAGON_PITCH * offset.y);
}

// 1 for a triangle that points down, and -1 for one that points up.
fn way_of_triangle(block: vec2<f32>) -> f32 {
    return 1.0 - 4.0 * fract(0.5 * (block.x + block.y + f32(scene.first_points_up)));
}

// A third of the way from its base to its tip.
fn centre_of_triangle(block: vec2<f32>) -> vec2<f32> {
    let middle = block + vec2(0.5, 0.5 - way_of_triangle(block) / 6.0);
    return scene.first_block + vec2(middle.x, TRIANGLE_HEIGHT * middle.y) * scene.block_size;
}

// From the centre to the sides of the triangle whose outline passes through a place. It points down.
fn reach_of_triangle(from_centre: vec2<f32>) -> f32 {
    return max(-from_centre.y, HEXAGON_PITCH * abs(from_centre.x) + 0.5 * from_centre.y);
}

fn line_width() -> f32 {
    return max(1.0, floor(0.7 * scene.pixels_per_point));
}

@vertex
fn backdrop_vertex(@builtin(vertex_index) index: u32) -> @builtin(position) vec4<f32> {
    return vec4(vec2(f32(index & 1u), f32(index >> 1u)) * 4.0 - 1.0, 0.0, 1.0);
}

@fragment
fn backdrop_fragment(@builtin(position) position: vec4<f32>) -> @location(0) vec4<f32> {
    let pixel = position.xy;
    let world = floor(scene.world + 0.5);
    var beyond = max(world.xy - pixel, pixel - world.zw);
    if scene.is_hexagonal != 0u {
        // The corners of the outermost hexagons stand out by a sixth of a row.
        let blocks = blocks_at(pixel);
        beyond = (max(scene.world.xy - blocks, blocks - scene.world.zw) - 1.0 / 6.0) * HEXAGON_PITCH * scene.block_size;
    }
    if scene.is_triangular != 0u {
        // The outermost triangles stand out by half a column.
        let blocks = blocks_at(pixel);
        beyond = (max(scene.world.xy - blocks, blocks - scene.world.zw) - vec2(0.5, 0.0)) * vec2(1.0, TRIANGLE_HEIGHT) * scene.block_size;
    }
    let outside_by = max(beyond.x, beyond.y);
    var colour = scene.tones[0];
    if outside_by > 0.0 {
        colour = select(scene.outside, scene.border, outside_by < 2.0 * line_width());
    } else if scene.grid_strength > 0.0 {
        colour = mix(colour, scene.grid_line, scene.grid_strength * grid_line_at(pixel));
    }
    if scene.is_picture != 0u {
        let cells = picture_at(pixel);
        colour = mix(colour, cells, cells.a);
    }
    return vec4(colour.rgb, 1.0);
}

// 1 on every tenth line, less on the others, and 0 between them. Only squares have a tenth line.
fn grid_line_at(pixel: vec2<f32>) -> f32 {
    if scene.is_triangular != 0u {
        // A place in a column is inside its own triangle, or as far from their shared side inside the next.
        let block = floor(blocks_at(pixel));
        let from_centre = (pixel - centre_of_triangle(block)) * vec2(1.0, way_of_triangle(block));
        let inside_by = abs(scene.block_size * TRIANGLE_HEIGHT / 3.0 - reach_of_triangle(from_centre));
        return 0.55 * saturate(0.5 * line_width() + 0.5 - inside_by);
    }
    if scene.is_hexagonal != 0u {
        let inside_by = 0.5 * scene.block_size - reach_of_hexagon(pixel - centre_of_hexagon(hexagon_at(blocks_at(pixel))));
        return 0.55 * saturate(0.5 * line_width() + 0.5 - inside_by);
    }
    let block = floor((pixel - scene.first_block) / scene.block_size);
    let is_on_line = pixel - corner_of(block) < vec2(line_width());
    let is_major = fract((block + scene.past_major_line + 0.5) / 10.0) < vec2(0.1);
    let weight = select(vec2(0.0), select(vec2(0.35), vec2(1.0), is_major), is_on_line);
    return max(weight.x, weight.y);
}

// The mean colour of the up to four blocks under a pixel, with how much of the pixel they cover as alpha.
fn picture_at(pixel: vec2<f32>) -> vec4<f32> {
    let start = blocks_at(pixel - 0.5);
    let first = vec2<i32>(floor(start));
    let size = scene.block_size * vec2(1.0, select(1.0, TRIANGLE_HEIGHT, scene.is_triangular != 0u));
    let in_next = saturate((fract(start) - 1.0) * size + 1.0);
    let in_first = 1.0 - in_next;
    let sum = block_at(first) * in_first.x * in_first.y
        + block_at(first + vec2(1, 0)) * in_next.x * in_first.y
        + block_at(first + vec2(0, 1)) * in_first.x * in_next.y
        + block_at(first + vec2(1, 1)) * in_next.x * in_next.y;
    // A lone block that straddles pixels would fade to a quarter; from afar it may be all there is to see.
    let cover = select(sum.a, saturate(2.0 * sum.a), scene.is_density != 0u);
    return vec4(sum.rgb / max(sum.a, 1e-4), cover);
}

fn block_at(block: vec2<i32>) -> vec4<f32> {
    // A texel outside the picture may read as any other.
    if any(block < vec2(0)) || any(block >= vec2<i32>(textureDimensions(picture))) {
        return vec4(0.0);
    }
    let tone = textureLoad(picture, block, 0).r;
    return select(scene.tones[tone], vec4(0.0), tone == 0u);
}

// The last three are the same at each corner. They are not marked flat, which is slow or fails in WebGL on Metal.
struct Sprite {
    @builtin(position) position: vec4<f32>,
    @location(0) from_centre: vec2<f32>,
    @location(1) colour: vec4<f32>,
    // Half the width and height, then the corner radius. A hexagon's width is from side to side. A triangle has its
    // reach in the place of a width.
    @location(2) shape: vec3<f32>,
    // The tone whose icon it is drawn as, or 0.
    @location(3) icon: f32,
}

@vertex
fn sprite_vertex(@builtin(vertex_index) index: u32, @location(0) instance: u32) -> Sprite {
    let block = vec2(f32(instance & 0xfffu), f32((instance >> 12u) & 0xfffu));
    // Small cells touch. Larger ones make way for the grid line, then gain a margin and round corners.
    let points = scene.block_size / scene.pixels_per_point;
    let line = select(0.0, line_width(), points >= 5.0);
    // A trail shrinks as it fades, so that nobody takes it for a live cell.
    let tone = instance >> 24u;
    let is_trail = tone <= scene.fresh_trail;
    // Previews are not opaque.
    let has_icon = scene.icon_side != 0u && !is_trail && scene.tones[tone].a == 1.0;
    let share = select(select(0.045, 0.0, has_icon), 0.4 - 0.2 * f32(tone) / max(f32(scene.fresh_trail), 1.0), is_trail && points >= 5.0);
    let margin = floor(share * scene.block_size);
    var top_left = corner_of(block) + line + margin;
    var bottom_right = corner_of(block + 1.0) - margin;
    // Small hexagons overlap a little, or their soft edges would show as seams.
    let half_width = 0.5 * (scene.block_size - line) - margin + select(0.4, 0.0, line > 0.0);
    if scene.is_hexagonal != 0u {
        let half_size = vec2(half_width, half_width / HEXAGON_PITCH) + 1.0;
        top_left = centre_of_hexagon(block) - half_size;
        bottom_right = centre_of_hexagon(block) + half_size;
    }
    let triangle_reach = half_width + (TRIANGLE_HEIGHT / 3.0 - 0.5) * scene.block_size;
    if scene.is_triangular != 0u {
        let half_size = vec2(TRIANGLE_HEIGHT, 2.0) * (triangle_reach + 1.0);
        top_left = centre_of_triangle(block) - half_size;
        bottom_right = centre_of_triangle(block) + half_size;
    }
    let pixel = mix(top_left, bottom_right, vec2(f32(index & 1u), f32(index >> 1u)));

    var sprite: Sprite;
    sprite.position = vec4((2.0 * pixel / scene.screen_size - 1.0) * vec2(1.0, -1.0), 0.0, 1.0);
    sprite.from_centre = pixel - 0.5 * (top_left + bottom_right);
    sprite.colour = scene.tones[tone];
    sprite.icon = f32(select(0u, tone, has_icon));
    sprite.shape = vec3(0.5 * (bottom_right - top_left), 0.22 * (scene.block_size - 2.0 * margin) * smoothstep(5.0, 12.0, points));
    if scene.is_hexagonal != 0u {
        sprite.shape.x = half_width;
    }
    if scene.is_triangular != 0u {
        sprite.shape.x = triangle_reach;
        sprite.from_centre.y *= way_of_triangle(block);
    }
    return sprite;
}

// The mean of three by three places in the pixel.
fn icon_at(sprite: Sprite) -> vec4<f32> {
    let side = f32(scene.icon_side);
    let icon = u32(sprite.icon + 0.5);
    let corner = vec2(icon % 16u, icon / 16u) * scene.icon_side;
    var sum = vec4(0.0);
    for (var index = 0; index < 9; index++) {
        let from_centre = sprite.from_centre + vec2(f32(index % 3 - 1), f32(index / 3 - 1)) / 3.0;
        let place = clamp((0.5 + 0.5 * from_centre / sprite.shape.xy) * side, vec2(0.0), vec2(side - 1.0));
        let texel = textureLoad(icons, corner + vec2<u32>(place), 0);
        sum += vec4(texel.rgb * texel.a, texel.a);
    }
    // Blending is in linear light, where a faint edge would look too strong.
    return vec4(sum.rgb / max(sum.a, 1e-4), pow(max(sum.a / 9.0, 1e-4), 1.6));
}

@fragment
fn sprite_fragment(sprite: Sprite) -> @location(0) vec4<f32> {
    if sprite.icon > 0.5 {
        return icon_at(sprite);
    }
    let radius = sprite.shape.z;
    let into_corner = max(abs(sprite.from_centre) - sprite.shape.xy + radius, vec2(0.0));
    var cover = select(1.0, saturate(radius + 0.5 - length(into_corner)), radius > 0.5);
    if scene.is_hexagonal != 0u {
        cover = saturate(sprite.shape.x + 0.5 - reach_of_hexagon(sprite.from_centre));
    }
    if scene.is_triangular != 0u {
        cover = saturate(sprite.shape.x + 0.5 - reach_of_triangle(sprite.from_centre));
    }
    return vec4(sprite.colour.rgb, sprite.colour.a * cover);
}
