// Tests the installed assembly. Each public method is a test. `tests/run bindings` sets THRONG_TAPE and
// THRONG_TAPE_HASH.
using System;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;
using System.Runtime.InteropServices;
using System.Threading.Tasks;
using Throng;

internal static class CSharpPackage
{
    public static void TheTapeReachesTheHashOfCBothAsBytesAndThroughTheMethods()
    {
        List<byte[]> records = Tape.Records();
        var kinds = new HashSet<CommandKind>();
        using (World one = new World(records[0]), other = new World(records[0]))
        {
            foreach (byte[] record in records.Skip(1))
                if (record.Length == 0)
                {
                    one.Step();
                    other.Step();
                }
                else
                {
                    one.Apply(record);
                    Tape.GiveAgain(other, record, kinds);
                    Equal(true, Tape.GiveAgain(new CommandEncoder(), record, kinds).SequenceEqual(record));
                }
            Equal(Environment.GetEnvironmentVariable("THRONG_TAPE_HASH"), one.Hash().ToString());
            Equal(one.Hash(), other.HashParts().Whole);
        }
        Equal(Enum.GetValues(typeof(CommandKind)).Length, kinds.Count);
    }

    public static void EachStructHasTheSizeThatTheCompilerGave()
    {
        Type[] structs = typeof(World).Assembly.GetExportedTypes().Where(type => type.IsExplicitLayout).ToArray();
        Equal(true, structs.Contains(typeof(Command)));
        foreach (Type type in structs)
            Equal(type.StructLayoutAttribute.Size, Marshal.SizeOf(type));
    }

    public static void ASteadyFrameMakesNoGarbage()
    {
        var army = new UnitId[500];
        var points = new Vec2[army.Length];
        var found = new UnitId[army.Length];
        var events = new Event[army.Length];
        var canvas = new Canvas();
        using (World world = Marching(army))
        {
            Action frame = () =>
            {
                world.Move(new Slice<UnitId>(army, 100, 50), new Vec2(world.Tick % 60, 60));
                world.Step();
                world.GetEvents(events);
                world.ReadUnits(ids: found, positions: points);
                world.TryGetUnit(default(UnitId), out UnitState _);
                world.UnitsInCircle(world.GetUnit(army[0]).Position, 5, found);
                world.FindPath(new PathQuery { From = new Vec2(1, 1), To = new Vec2(60, 60) }, points);
                world.DrawDebug(Overlays(Overlay.Mesh), canvas);
            };
            frame();
            Equal(0L, GarbageOf(frame));
            Equal(true, GarbageOf(() => world.Snapshot()) > 0);
        }
    }

    public static void ABulkReadAgreesWithEachUnitAndKeepsWithinItsArrays()
    {
        var army = new UnitId[50];
        var positions = new Vec2[50];
        var flying = new bool[50];
        using (World world = Marching(army))
        {
            world.Step();
            Equal(50, world.ReadUnits(ids: army, positions: new Slice<Vec2>(positions, 1, 48), flying: flying));
            for (int i = 0; i < 48; i++)
                Equal(world.GetUnit(army[i]).Position, positions[i + 1]);
            Equal(default(Vec2), positions[0]);
            Equal(default(Vec2), positions[49]);
        }
    }

    public static void QuestionsAboutTheGround()
    {
        WorldDef def = WorldDef.Default;
        def.Width = 32;
        def.Height = 16;
        var costs = new byte[32 * 16];
        for (int y = 0; y < 12; y++)
            costs[32 * y + 16] = Constants.Blocked;
        Vec2 from = new Vec2(4, 4), to = new Vec2(28, 4);
        var points = new Vec2[8];
        using (var world = new World(def, costs))
        {
            Equal(4, world.FindPath(new PathQuery { From = from, To = to }, points).PointCount);
            Equal(to, points[3]);
            Equal(true, world.GetCell(16, 3).Blocked && world.GetCell(16, 3).Cost == Constants.Blocked);
            Equal(false, world.GetCell(3, 3).Blocked || world.LineOfSight(from, to, 0));
            Equal(new Vec2(16, 4), world.Raycast(from, to).Point);
            var gate = new BuildingDef { Rect = new Rect(16, 12, 1, 4) };
            Equal(Result.WouldCutOff, world.CheckBuild(gate, new[] { new Route { From = from, To = to } }));
            Equal(gate.Rect, world.GetBuilding(world.Build(gate).Building));
            Equal(PathStatus.CutOff, world.CheckReachable(from, to, 0.5f));
        }
    }

    public static void SurfacesClassesLinksAndDecks()
    {
        byte[] surfaces = Enumerable.Range(0, 64 * 64).Select(i => (byte)(i % 64 / 4 == 4 ? 1 : 0)).ToArray();
        var across = new PathQuery { From = new Vec2(4, 4), To = new Vec2(28, 4) };
        var steps = new PathStep[8];
        using (var world = new World(WorldDef.Default, surfaces: surfaces))
        {
            ClassDef waders = ClassDef.Default;
            waders.SetCosts(1, 8);
            world.SetClass(waders);
            Equal<byte>(8, world.GetClass(1).GetCosts(1));
            Equal(false, world.QueryStraight(across));
            LinkDef jump = LinkDef.Default;
            jump.From = new Vec2(12, 4);
            jump.To = new Vec2(22, 4);
            LinkId link = world.AddLink(jump).Link;
            world.FindPath(across, steps: steps);
            Equal(1, steps.Count(step => step.Link == link));
            world.AddDeck(new DeckDef { Rect = new Rect(12, 8, 8, 4), Level = 1, Ends = (uint)Side.Left });
            across.To = new Vec2(16, 10);
            across.Walker.ToLevel = 1;
            Equal(across.To, world.QueryNearest(across, out int level));
            Equal(1, level);
        }
    }

    public static void APolygonIsReadBackAndCannotOverflowItsCount()
    {
        Vec2[] corners = { new Vec2(10, 10), new Vec2(20, 12), new Vec2(14, 19) }, read = new Vec2[3];
        using (var world = new World(WorldDef.Default))
        {
            BuildingId gate = world.Build(new BuildingDef { OpenTo = 2 }, polygon: corners).Building;
            Equal(2UL, world.GetBuildingState(gate, read).OpenTo);
            Equal(0, corners.Except(read).Count());
            Throws<OverflowException>("overflow", () => world.Build(default(BuildingDef), polygon: new Vec2[259]));
        }
    }

    public static void SearchesForUnits()
    {
        UnitId[] army = new UnitId[2], found = new UnitId[2];
        using (var world = new World(WorldDef.Default))
        {
            world.Spawn(SpawnDef.Default, army, new[] { new Vec2(5, 5), new Vec2(20, 5) });
            Equal(1, world.UnitsInArea(new Area(15, 0, 9, 9), found));
            Equal(army[1], found[0]);
            Equal(0, world.UnitsInArea(new Area(15, 0, 9, 9), found, new UnitFilter { Teams = 2, Walkers = true }));
            world.NearestUnits(new[] { new Vec2(6, 5), new Vec2(50, 50) }, 5, found);
            Equal(true, found[0] == army[0] && found[1] == default(UnitId));
        }
    }

    public static void RollingBackReturnsToAPointAndDropsTheLaterOnes()
    {
        using (World world = Marching(new UnitId[5]))
        {
            RestorePoint point = world.KeepRestorePoint();
            ulong before = world.Hash();
            world.Step();
            RestorePoint later = world.KeepRestorePoint();
            world.RollBack(point);
            Equal(before, world.Hash());
            Equal(Result.StaleId, Throws<ThrongException>("no longer exists", () => world.RollBack(later)).Result);
            Equal(true, !world.DropRestorePoint(later) && world.DropRestorePoint(point));
        }
    }

    public static void ARefusalHasTheMessageOfTheLibrary()
    {
        var army = new UnitId[5];
        using (World world = Marching(army))
        {
            Throws<ThrongException>("team must be from 0 to 63", () => world.SetTeam(army, 64));
            Throws<ThrongException>("damaged", () => world.Restore(new Slice<byte>(world.Snapshot(), 0, 99)));
            world.Remove(army);
            Equal(Result.StaleId, Throws<ThrongException>("no longer exists", () => world.GetUnit(army[0])).Result);
            Equal(false, world.TryGetUnit(army[0], out UnitState _));
        }
    }

    public static void ArraysThatAreTooShortAreRefused()
    {
        Throws<ArgumentException>("64 by 64", () =>
        {
            using (var world = new World(WorldDef.Default, new byte[63]))
                world.Step();
        });
        Throws<ArgumentOutOfRangeException>("within", () => new Slice<byte>(new byte[4], 2, 3).ToString());
        using (var world = new World(WorldDef.Default))
        {
            Throws<ArgumentException>("room for 2", () => world.Spawn(SpawnDef.Default, new UnitId[1], new Vec2[2]));
            Throws<ArgumentException>("room for 2", () => world.NearestUnits(new Vec2[2], 1, new UnitId[1]));
            Throws<ArgumentOutOfRangeException>("index", () => world.HashParts().GetParts(Constants.PartCapacity));
        }
    }

    public static void ThreadsTakeTurnsUntilOneDisposesOfTheWorld()
    {
        var army = new UnitId[500];
        World world = Marching(army);
        Action<int> use = number =>
        {
            while (true)
            {
                world.Step();
                world.Move(army, new Vec2(15 * number, 60));
                Equal(army.Length, world.ReadUnits(positions: new Vec2[army.Length]));
                if (world.Tick > 200)
                    world.Dispose();
            }
        };
        Parallel.For(0, 4, number => Throws<ObjectDisposedException>("World", () => use(number)));
        Throws<ObjectDisposedException>("World", () => world.FindPath(PathQuery.Default));
        world.Dispose();
    }

    public static void ACanvasMayQueryTheWorldButNotChangeIt()
    {
        using (World world = Marching(new UnitId[5]))
        {
            world.Build(new BuildingDef { Rect = new Rect(40, 10, 5, 5) });
            world.SetCost(new PaintDef { Rect = new Rect(2, 2, 4, 4), Value = 100 });
            var ends = new List<Vec2>();
            var canvas = new Canvas();
            canvas.OnSegment = (from, to) => ends.AddRange(new[] { from, to });
            canvas.OnSegment += (from, to) => Equal(0L, world.Tick);
            world.DrawDebug(Overlays(Overlay.Mesh | Overlay.Costs), canvas);
            Equal(true, ends.Contains(new Vec2(45, 15)));
            Equal(16, canvas.PaintedCells);
            foreach (Action change in new Action[] { world.Step, world.Dispose })
            {
                canvas.OnSegment = (from, to) => change();
                Throws<InvalidOperationException>("being drawn", () => world.DrawDebug(Overlays(Overlay.Mesh), canvas));
            }
            world.Step();
            Equal(1L, world.Tick);
        }
    }

    private static void Main()
    {
        foreach (MethodInfo test in typeof(CSharpPackage).GetMethods(BindingFlags.Public | BindingFlags.Static))
        {
            Console.WriteLine(test.Name);
            test.Invoke(null, null);
        }
    }

    private static World Marching(UnitId[] army)
    {
        var world = new World(WorldDef.Default);
        SpawnDef spawn = SpawnDef.Default;
        spawn.Count = army.Length;
        spawn.Area = new Area(1, 1, 32, 32);
        world.Spawn(spawn, army);
        world.Move(army, new Vec2(56, 56));
        return world;
    }

    private static DebugDraw Overlays(Overlay overlays)
    {
        DebugDraw options = DebugDraw.Default;
        options.Overlays = (uint)overlays;
        return options;
    }

    private static long GarbageOf(Action frame)
    {
        long before = GC.GetAllocatedBytesForCurrentThread();
        for (int i = 0; i < 100; i++)
            frame();
        return GC.GetAllocatedBytesForCurrentThread() - before;
    }

    private static void Equal<T>(T expected, T actual)
    {
        if (!expected.Equals(actual))
            throw new InvalidProgramException($"Expected {expected}, but it was {actual}.");
    }

    private static T Throws<T>(string words, Action action)
        where T : Exception
    {
        try
        {
            action();
        }
        catch (T error) when (error.Message.Contains(words))
        {
            return error;
        }
        throw new InvalidProgramException($"Expected a {typeof(T).Name} that says \"{words}\".");
    }

    private sealed class Canvas : IDebugCanvas
    {
        public Action<Vec2, Vec2> OnSegment { get; set; }

        public int PaintedCells { get; private set; }

        public void DrawSegment(Vec2 from, Vec2 to, float width, uint colour) => OnSegment?.Invoke(from, to);

        public void DrawCircle(Vec2 at, float radius, float width, uint colour) => throw new NotSupportedException();

        public void DrawDisc(Vec2 centre, float radius, uint colour) => throw new NotSupportedException();

        public void DrawTriangle(Vec2 a, Vec2 b, Vec2 c, uint colour) => throw new NotSupportedException();

        public void DrawArea(Area area, uint colour) => throw new NotSupportedException();

        public void DrawImage(Area area, uint[] colours, int width, int height)
        {
            PaintedCells += colours.Take(width * height).Count(colour => colour >> 24 != 0);
        }
    }
}
