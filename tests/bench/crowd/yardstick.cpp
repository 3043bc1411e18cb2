// The yardstick: DetourCrowd marching 10,000 agents over a mesh of one polygon, at its cheapest
// avoidance preset. Prints the CPU nanoseconds for one agent and tick.
#include <recastnavigation/DetourCrowd.h>
#include <recastnavigation/DetourNavMeshBuilder.h>

#include <cstdio>
#include <ctime>

namespace {

constexpr int RANKS = 100, AGENTS = RANKS * RANKS;
constexpr int WARMING_TICKS = 10, TIMED_TICKS = 40;
constexpr unsigned short MAP_WIDTH = 800, MAP_HEIGHT = 400, NO_NEIGHBOUR = 0xffff;
constexpr float TICK_SECONDS = 0.05f, RADIUS = 0.5f, HEIGHT = 2.0f, SPACING = 1.5f;
constexpr float FIRST_X = 16.0f, FIRST_Z = 64.0f, MARCH_X = 500.0f, MARCH_Z = 96.0f;
constexpr float LEAST_ADVANCE = 2.0f; // cells; proves that the agents moved

bool lay_ground(dtNavMesh &mesh) {
    const unsigned short corners[][3] = {
        {0, 0, 0}, {0, 0, MAP_HEIGHT}, {MAP_WIDTH, 0, MAP_HEIGHT}, {MAP_WIDTH, 0, 0}};
    const unsigned short polygon[] = {0, 1, 2, 3, NO_NEIGHBOUR, NO_NEIGHBOUR, NO_NEIGHBOUR, NO_NEIGHBOUR};
    const unsigned short walkable = 1;
    const unsigned char plain = 0;
    dtNavMeshCreateParams ground = {};
    ground.verts = corners[0];
    ground.vertCount = ground.nvp = 4;
    ground.polys = polygon;
    ground.polyFlags = &walkable;
    ground.polyAreas = &plain;
    ground.polyCount = 1;
    ground.cs = ground.ch = ground.bmax[1] = 1.0f;
    ground.bmax[0] = MAP_WIDTH;
    ground.bmax[2] = MAP_HEIGHT;
    ground.walkableHeight = HEIGHT;
    ground.walkableRadius = ground.walkableClimb = RADIUS;
    ground.buildBvTree = true;
    unsigned char *tile = nullptr;
    int bytes = 0;
    return dtCreateNavMeshData(&ground, &tile, &bytes) &&
           dtStatusSucceed(mesh.init(tile, bytes, DT_TILE_FREE_DATA));
}

void choose_cheapest_avoidance(dtCrowd &crowd) {
    dtObstacleAvoidanceParams preset = *crowd.getObstacleAvoidanceParams(0);
    preset.velBias = 0.5f;
    preset.adaptiveDivs = 5;
    preset.adaptiveRings = 2;
    preset.adaptiveDepth = 1;
    crowd.setObstacleAvoidanceParams(0, &preset);
}

dtCrowdAgentParams soldier() {
    dtCrowdAgentParams agent = {};
    agent.radius = RADIUS;
    agent.height = HEIGHT;
    agent.maxSpeed = 4.0f;
    agent.maxAcceleration = 8.0f;
    agent.collisionQueryRange = 6.0f;
    agent.pathOptimizationRange = 15.0f;
    agent.updateFlags = DT_CROWD_ANTICIPATE_TURNS | DT_CROWD_OBSTACLE_AVOIDANCE | DT_CROWD_OPTIMIZE_VIS |
                        DT_CROWD_OPTIMIZE_TOPO;
    return agent;
}

void muster(dtCrowd &crowd, dtPolyRef ground) {
    const dtCrowdAgentParams agent = soldier();
    for (int row = 0; row < RANKS; row++) {
        for (int column = 0; column < RANKS; column++) {
            const float from[] = {FIRST_X + SPACING * static_cast<float>(column), 0.0f,
                                  FIRST_Z + SPACING * static_cast<float>(row)};
            const float to[] = {from[0] + MARCH_X, 0.0f, from[2] + MARCH_Z};
            crowd.requestMoveTarget(crowd.addAgent(from, &agent), ground, to);
        }
    }
}

double seconds_to_march(dtCrowd &crowd, int ticks) {
    const std::clock_t start = std::clock();
    for (int tick = 0; tick < ticks; tick++)
        crowd.update(TICK_SECONDS, nullptr);
    return static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;
}

int fail(const char *cause) {
    std::fprintf(stderr, "DetourCrowd %s\n", cause);
    return 1;
}

} // namespace

int main() {
    dtNavMesh mesh;
    dtCrowd crowd;
    if (!lay_ground(mesh) || !crowd.init(AGENTS, RADIUS, &mesh))
        return fail("could not start");
    choose_cheapest_avoidance(crowd);
    muster(crowd, mesh.getPolyRefBase(mesh.getTileAt(0, 0, 0)));
    seconds_to_march(crowd, WARMING_TICKS);
    const double seconds = seconds_to_march(crowd, TIMED_TICKS);
    if (crowd.getAgent(0)->npos[0] < FIRST_X + LEAST_ADVANCE)
        return fail("did not move its agents");
    std::printf("%.0f\n", seconds * 1e9 / (TIMED_TICKS * AGENTS));
}
