// march.c, from C#.
using System;
using System.Diagnostics;
using System.Globalization;
using System.IO;
using Throng;

internal static class March
{
    private static void Main(string[] arguments)
    {
        Host host = Host.Default;
        host.ThreadCount = 1;
        using (var world = new World(File.ReadAllBytes(arguments[0]), host))
        using (Process process = Process.GetCurrentProcess())
        {
            int count = world.GetWorldInfo().UnitCount;
            var ids = new UnitId[count];
            Vec2[] positions = new Vec2[count], previous = new Vec2[count];
            for (string line; (line = Console.ReadLine()) != null;)
            {
                for (int left = Convert.ToInt32(line, CultureInfo.InvariantCulture); left > 0; left--)
                {
                    world.Step();
                    world.ReadUnits(ids: ids, positions: positions, previous: previous);
                }
                Console.WriteLine(process.TotalProcessorTime.TotalSeconds.ToString(CultureInfo.InvariantCulture));
            }
            Console.WriteLine(world.Hash());
        }
    }
}
