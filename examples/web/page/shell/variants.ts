// The title of each variant, and a line about it.

import { t } from "../library/language";
import { capitalised } from "./wording";

type Blurb = [title: string, summary: string];

const VARIANTS: Record<string, [english: Blurb, japanese: Blurb]> = {
  shogi: [
    ["Shogi", "The standard game, on 9×9."],
    ["本将棋", "9×9 の、ふつうの将棋です。"],
  ],
  mini: [
    ["Minishogi", "Shogi on 5×5 with six pieces each: a good first game."],
    ["5五将棋", "5×5 の盤で、六枚ずつの駒で指します。入門に向いています。"],
  ],
  tori: [
    ["Tori shogi", "Birds on 7×7. Promotion is compulsory, and a file takes two swallows."],
    ["禽将棋", "7×7 の盤で鳥の駒を使います。燕は一つの筋に二枚まで置けます。"],
  ],
  micro: [
    ["Microshogi", "On 4×5. A piece turns over whenever it captures, and drops either way up."],
    ["五分摩訶将棋", "4×5 の盤で指します。駒を取るたびに裏返ります。"],
  ],
  wa: [
    ["Wa shogi", "Animals on 11×11, without drops."],
    ["和将棋", "11×11 の盤で動物の駒を使います。持ち駒はありません。"],
  ],
  "wa-drops": [
    ["Wa shogi with drops", "Animals on 11×11. Captured pieces can be dropped."],
    ["和将棋（持ち駒あり）", "11×11 の盤で動物の駒を使います。取った駒を打てます。"],
  ],
  chu: [
    ["Chu shogi", "On 12×12, without drops. Lions move twice, and you win by taking the king."],
    ["中将棋", "12×12 の盤で、持ち駒はありません。獅子は一手で二度動きます。"],
  ],
  dai: [
    ["Dai shogi", "Chu shogi's larger forerunner, on 15×15."],
    ["大将棋", "中将棋のもとになった、15×15 の将棋です。"],
  ],
  kyoto: [
    ["Kyoto shogi", "On 5×5. A piece turns over every time it moves, and drops either way up."],
    ["京都将棋", "5×5 の盤で指します。駒は動くたびに裏返ります。"],
  ],
  dobutsu: [
    ["Dobutsu shogi", "For children, on 3×4. Catch the lion, or bring yours safely across."],
    ["どうぶつしょうぎ", "3×4 の子ども向けの将棋です。ライオンを取るか、奥まで進めれば勝ちです。"],
  ],
  judkins: [
    ["Judkins shogi", "Shogi on 6×6 with seven pieces each."],
    ["ジャドケンス将棋", "6×6 の盤で、七枚ずつの駒で指します。"],
  ],
  gorogoro: [
    ["Gorogoro shogi", "Generals and pawns on 5×6."],
    ["ごろごろ将棋", "5×6 の盤で、玉と金銀と歩だけで指します。"],
  ],
  sho: [
    ["Sho shogi", "The old 9×9 game: no drops, and an elephant that promotes to a second king."],
    ["小将棋", "持ち駒のない昔の将棋です。醉象は成ると太子になります。"],
  ],
  annan: [
    ["Annan shogi", "A piece moves as the friendly piece right behind it does."],
    ["安南将棋", "駒は、すぐ後ろにある味方の駒の動きになります。"],
  ],
  checkshogi: [
    ["Checkshogi", "Shogi in which the first check wins."],
    ["王手将棋", "先に王手をかけた方が勝ちです。"],
  ],
};

function blurbOf(name: string): Blurb {
  const both = VARIANTS[name];
  return both ? t(...both) : [capitalised(name), ""];
}

export const variantTitle = (name: string) => blurbOf(name)[0];
export const variantSummary = (name: string) => blurbOf(name)[1];
