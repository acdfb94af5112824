import { analyse } from "../../api/positions.js";
import { navigate } from "../../router.js";
import { button, html } from "../../ui/dom.js";
import { ICONS } from "../../ui/icons.js";
import { Challenge } from "../study/challenge.js";
import { changedResult, describeHarm, isMistake, resultOf } from "./verdicts.js";

/** @import {Verdict} from "../../api/games.js" */
/** @import {Subject} from "./subject.js" */

const SOLVING_MS = 1000;

/** The indexes of the viewer's own mistakes. @type {(subject: Subject, verdicts: Verdict[]) => number[]} */
export const ownMistakes = ({ own }, verdicts) =>
  verdicts.flatMap((verdict, index) => (isMistake(verdict) && own.includes(verdict.side) ? [index] : []));

/**
 * Poses one of the viewer's own mistakes as a puzzle.
 * @type {(subject: Subject, verdicts: Verdict[], at: number, signal: AbortSignal) => Promise<HTMLElement>}
 */
export async function retry(subject, verdicts, at, signal) {
  const { start, rule, moves } = subject.line;
  const position = moves[at - 1]?.position ?? start;
  const verdict = verdicts[at];
  const analysis = await analyse({ position, rule }, SOLVING_MS, signal);
  // Where both are estimates, this search may favour the very move that the review faulted.
  const best = analysis.moves.find(({ pit }) => pit !== verdict.pit) ?? analysis.moves[0];
  const grave = changedResult(verdict);
  /** @type {import("../study/challenge.js").Task} */
  const task = {
    position,
    rule,
    title: grave ? `Find a turn that keeps the ${resultOf(verdict.bestScore)}` : "Find the best turn",
    remark: `At move ${at + 1}, pit ${verdict.pit} ${describeHarm(verdict)}.`,
    solution: best.wholeTurn,
    accepts: ({ score }, [pit]) =>
      pit !== verdict.pit && (best.score - score < 2 || (grave && Math.sign(score) >= Math.sign(verdict.bestScore))),
  };

  const mistakes = ownMistakes(subject, verdicts);
  const number = mistakes.indexOf(at) + 1;
  const following = mistakes.at(number);
  const onward = () => navigate(subject.address(following === undefined ? "" : `retry=${following}`));
  const label = following === undefined ? "Done" : "Next";
  const back = () => navigate(subject.address(`at=${at}`));
  const buttons = [
    button({ name: "next", label, icon: ICONS.forward, key: "N", onPress: onward }),
    button({ name: "review", label: "Review", icon: ICONS.review, key: "R", onPress: back }),
  ];
  return new Challenge(task, { below: html("p.footing", `Mistake ${number} of ${mistakes.length}`), buttons }, signal)
    .element;
}
