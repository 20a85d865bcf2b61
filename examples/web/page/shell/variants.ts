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
  yari: [
    ["Yari shogi", "Spears on 7×9: most pieces slide forward. A pawn drop may mate."],
    ["槍将棋", "7×9 の盤で、香車のように前へ走る駒を使います。打ち歩詰めも認められます。"],
  ],
  okisaki: [
    ["Okisaki shogi", "On 10×10 with a queen. Knights jump every way, and lances slide back too."],
    ["御妃将棋", "10×10 の盤に妃車が加わります。桂馬は八方に跳び、香車は後ろにも走ります。"],
  ],
  euro: [
    ["Euroshogi", "On 8×8. Promotion is compulsory, and knights also step sideways."],
    ["ユーロ将棋", "8×8 の盤で指します。成れるときは必ず成り、桂馬は横にも動けます。"],
  ],
  "gorogoro-plus": [
    ["Gorogoro plus", "Gorogoro shogi with a knight and a lance in each hand."],
    ["ごろごろ将棋プラス", "桂馬と香車を持ち駒にして始める、ごろごろ将棋です。"],
  ],
  cannon: [
    [
      "Cannon shogi",
      "Shogi with four cannons each. Pawns also step sideways, and drop on any file.",
    ],
    ["大砲将棋", "四種類の砲が加わります。歩は横にも動け、二歩も打ち歩詰めも認められます。"],
  ],
  chess: [
    ["Chess", "The Western game, on 8×8."],
    ["チェス", "8×8 の盤で指す、西洋の将棋です。"],
  ],
  crazyhouse: [
    ["Crazyhouse", "Chess in which captured pieces are dropped, as in shogi."],
    ["クレージーハウス", "取った駒を将棋のように打てるチェスです。"],
  ],
  knightmate: [
    ["Knightmate", "Chess in which the king jumps as a knight, and two commoners step as kings."],
    ["ナイトメイト", "キングがナイトの動きをし、ナイトの代わりにコモナーが入るチェスです。"],
  ],
  capablanca: [
    ["Capablanca chess", "Chess on 10×8, with an archbishop and a chancellor."],
    ["カパブランカ・チェス", "10×8 の盤に、アークビショップとチャンセラーが加わります。"],
  ],
  gothic: [
    ["Gothic chess", "Capablanca chess from another starting position."],
    ["ゴシック・チェス", "初期配置の違うカパブランカ・チェスです。"],
  ],
  courier: [
    ["Courier chess", "A medieval chess on 12×8, with many short-stepping pieces."],
    ["クーリエ・チェス", "12×8 の盤で指す、中世ヨーロッパのチェスです。"],
  ],
  shatranj: [
    ["Shatranj", "The Persian forerunner of chess. Stalemate or a bare king loses."],
    ["シャトランジ", "チェスのもとになったペルシアのゲームです。キングだけになると負けです。"],
  ],
  xiangqi: [
    ["Xiangqi", "Chinese chess, on the points of 9×10 lines, with cannons, a river and palaces."],
    ["シャンチー", "中国の将棋です。河と九宮のある 9×10 の交点で指します。"],
  ],
};

function blurbOf(name: string): Blurb {
  const both = VARIANTS[name];
  return both ? t(...both) : [capitalised(name), ""];
}

export const variantTitle = (name: string) => blurbOf(name)[0];
export const variantSummary = (name: string) => blurbOf(name)[1];
