// One swordsman and a dummy, timed in frames. It knows nothing of framewise.
using System.Collections.Generic;

public sealed class Swing
{
    public int Startup, Recovery, Hitstop, Hitstun, Blockstun;
    /// <summary>The first frame on which a roll may take its place.</summary>
    public int RollsFrom;
}

public sealed class Duel
{
    public static readonly Dictionary<string, Swing> Swings = new Dictionary<string, Swing>
    {
        ["slash"] = new Swing { Startup = 7, Recovery = 15, Hitstop = 5, Hitstun = 19, Blockstun = 12, RollsFrom = 12 },
        ["thrust"] = new Swing { Startup = 14, Recovery = 22, Hitstop = 8, Hitstun = 30, Blockstun = 13, RollsFrom = 30 },
    };

    private const int RollFrames = 20;

    private Swing swing;
    private int length;
    private int frozenFor;
    private int stunEnds = -1;
    private int time;

    public bool HasDummy { get; set; }
    public bool DummyGuards { get; set; }
    /// <summary>Of the swing or the roll, from 1; 0 when there is neither.</summary>
    public int Frame { get; private set; }
    public bool HasJustHit { get; private set; }
    public bool IsDummyStunned => time <= stunEnds;

    public void Update(string button)
    {
        HasJustHit = false;
        if (frozenFor-- > 0) return;
        ++time;
        Frame = Frame > 0 && Frame < length ? Frame + 1 : 0;
        if (button == "roll" && (Frame == 0 || Frame >= swing?.RollsFrom)) Begin(null);
        if (Frame == 0 && button != null && Swings.ContainsKey(button)) Begin(Swings[button]);
        if (!HasDummy || Frame != swing?.Startup) return;
        HasJustHit = true;
        frozenFor = swing.Hitstop;
        stunEnds = time + (DummyGuards ? swing.Blockstun : swing.Hitstun);
    }

    private void Begin(Swing next)
    {
        swing = next;
        length = next == null ? RollFrames : next.Startup + next.Recovery;
        Frame = 1;
    }
}
