// An engine that shows what the helper gave it: the trial in its state, and each input in its position and stamina.
using System;
using System.Collections.Generic;
using System.Globalization;
using System.Threading;
using Framewise;

public sealed class Mirror : Engine, ISimulation<Sample>
{
    private Handedness handedness;
    private Sample sample;

    public override IEnumerable<string> Supports => new[] { "run" };
    public override Handedness Handedness => handedness;

    public static int Main(string[] words)
    {
        // It has a decimal comma.
        Thread.CurrentThread.CurrentCulture = new CultureInfo("de-DE");
        Mirror engine = new Mirror { handedness = words[0] == "Left" ? Handedness.Left : Handedness.Right };
        return Adapter.Serve(engine, new[] { words[1], words[2] });
    }

    public override ISimulation<Sample> Start(Trial trial)
    {
        Box box = trial.Boxes[0];
        sample = new Sample
        {
            Position = trial.Start,
            State = FormattableString.Invariant(
                $"{trial.Start.Z} {box.Center.X} {box.Center.Z} {box.Size.Z} {box.Pitch} {trial.Sent?["runSpeed"]}"),
        };
        return trial.Body == "Player" ? this : null;
    }

    public void Step(StepInput input, double seconds)
    {
        sample.Position.X += input.Move.X;
        sample.Position.Y += input.Press.Count + 0.25 * input.Hold.Count;
        // Along its own +Z, whatever it is asked.
        sample.Position.Z += 1;
        sample.Stamina = input.Move.Z;
    }

    public Sample Read() => sample;
}
