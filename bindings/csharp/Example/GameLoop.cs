// A game loop that draws between ticks. The world steps 20 times a second and the screen shows 60 frames,
// so each frame places the units part of the way from where they were to where they are.
// In Unity or Godot, Update is the body of Update or _Process, and Draw moves your sprites.
using System;
using System.Threading;
using Throng;

internal sealed class GameLoop : IDisposable
{
    private const int Width = 78, Height = 22, Soldiers = 120;
    private const float FrameSeconds = 1f / 60;
    private const int LastFrame = 6000;

    private readonly World world;
    private readonly float tickSeconds;

    // Everything that a frame needs is made once, so that frames leave no garbage.
    private readonly Vec2[] previous = new Vec2[Soldiers], positions = new Vec2[Soldiers];
    private readonly Event[] events = new Event[2 * Soldiers];
    private readonly char[] ground = new char[(Width + 1) * Height], screen = new char[(Width + 1) * Height];
    private int count, arrived;
    private float sinceTick;

    private GameLoop()
    {
        WorldDef def = WorldDef.Default;
        def.Width = Width;
        def.Height = Height;
        world = new World(def);
        tickSeconds = 1f / def.TickRate;
        world.Build(new BuildingDef { Rect = new Rect(30, 0, 3, 14) });
        world.Build(new BuildingDef { Rect = new Rect(46, 8, 3, 14) });
        PaintGround();

        SpawnDef spawn = SpawnDef.Default;
        spawn.Count = Soldiers;
        spawn.Area = new Area(2, 2, 16, 18);
        var army = new UnitId[Soldiers];
        world.Spawn(spawn, army);
        world.Move(army, new Vec2(66, 11));
    }

    public void Dispose() => world.Dispose();

    // Without a terminal it does not wait between frames, and shows only the last.
    private static int Main()
    {
        using (var game = new GameLoop())
        {
            int frames = 0;
            for (; game.arrived < Soldiers && frames < LastFrame; frames++)
            {
                game.Update(FrameSeconds);
                if (Console.IsOutputRedirected)
                    continue;
                Console.Write("\u001b[H\u001b[J");
                Console.Write(game.screen);
                Thread.Sleep(TimeSpan.FromSeconds(FrameSeconds));
            }
            if (Console.IsOutputRedirected)
                Console.Write(game.screen);
            Console.WriteLine($"{game.arrived} of {Soldiers} arrived, in {game.world.Tick} ticks and {frames} frames");
            return game.arrived == Soldiers ? 0 : 1;
        }
    }

    private void Update(float seconds)
    {
        for (sinceTick += seconds; sinceTick >= tickSeconds; sinceTick -= tickSeconds)
            Tick();
        Draw(sinceTick / tickSeconds);
    }

    private void Tick()
    {
        world.Step();
        int happened = Math.Min(world.GetEvents(events), events.Length);
        for (int i = 0; i < happened; i++)
            if (events[i].Kind == EventKind.OrderEnded && events[i].Reason == EndReason.Arrived)
                arrived++;
        count = world.ReadUnits(positions: positions, previous: previous);
    }

    private void Draw(float blend)
    {
        ground.CopyTo(screen, 0);
        for (int i = 0; i < count; i++)
        {
            float x = previous[i].X + (positions[i].X - previous[i].X) * blend;
            float y = previous[i].Y + (positions[i].Y - previous[i].Y) * blend;
            screen[(int)y * (Width + 1) + (int)x] = 'o';
        }
    }

    private void PaintGround()
    {
        for (int y = 0; y < Height; y++)
            for (int x = 0; x <= Width; x++)
                ground[y * (Width + 1) + x] = x == Width ? '\n' : world.GetCell(x, y).Blocked ? '#' : '.';
    }
}
