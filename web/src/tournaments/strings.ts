import { strings } from "../i18n";
import LIMITS from "./limits.json";

const count = (n: number, thing: string) => `${n} ${thing}${n === 1 ? "" : "s"}`;

export const t = strings({
  daily: ["Today's deals", "每日牌局"],
  dealsOf: [(day: string) => `Deals of ${day}`, (day: string) => `${day}的牌局`],
  tournaments: ["Tournaments", "复式比赛"],
  unnamed: ["Unnamed tournament", "未命名的比赛"],
  solo: ["Play any time", "随到随打"],
  live: ["Live", "同时开赛"],
  boards: [(n: number) => count(n, "board"), (n: number) => `${n} 副牌`],
  rounds: [
    (rounds: number, boards: number) => `${rounds} rounds of ${count(boards, "board")}`,
    (rounds: number, boards: number) => `${rounds} 轮，每轮 ${boards} 副`,
  ],
  entrants: [(n: number) => count(n, "entrant"), (n: number) => `${n} 人参赛`],
  board: [(n: number) => `Board ${n}`, (n: number) => `第 ${n} 副`],
  boardOf: [(n: number, of: number) => `Board ${n} of ${of}`, (n: number, of: number) => `第 ${n}/${of} 副`],
  roundOf: [(n: number, of: number) => `Round ${n} of ${of}`, (n: number, of: number) => `第 ${n}/${of} 轮`],
  desk: [(n: number) => `Desk ${n}`, (n: number) => `${n} 号桌`],
  placeOf: [(n: number, of: number) => `Place ${n} of ${of}`, (n: number, of: number) => `第 ${n} 名，共 ${of} 人`],
  playedOf: [(n: number, of: number) => `${n} of ${of} played`, (n: number, of: number) => `已打 ${n}/${of} 副`],
  standings: ["Standings", "排名"],
  soFar: ["So far", "目前"],
  you: ["You", "你"],
  champion: ["Champion", "大师电脑"],
  percent: ["Percent", "得分率"],
  passedOut: ["All passed", "三家不叫"],
  withdrawn: ["Withdrawn", "已退赛"],
  cancel: ["Cancel", "取消"],
  comma: [", ", "、"],

  open: ["Waiting to start", "等待开赛"],
  running: ["Under way", "进行中"],
  ended: ["Ended", "已结束"],
  endsIn: [(time: string) => `Ends in ${time}`, (time: string) => `${time}后结束`],
  days: [(n: number) => count(n, "day"), (n: number) => `${n} 天`],
  hours: [(n: number) => count(n, "hour"), (n: number) => `${n} 小时`],
  minutes: [(n: number) => count(n, "minute"), (n: number) => `${n} 分钟`],
  paused: ["Paused by the director", "主办人已暂停比赛"],
  scoring: ["Scoring…", "正在计分…"],
  seating: ["Seating everyone…", "正在排座…"],
  roundIn: [(n: number, s: number) => `Round ${n} in ${s} s`, (n: number, s: number) => `第 ${n} 轮 ${s} 秒后开始`],
  boardIn: [(s: number) => `Next board in ${s} s`, (s: number) => `${s} 秒后发牌`],
  standingsIn: [(s: number) => `Standings in ${s} s`, (s: number) => `${s} 秒后公布排名`],
  desksPlaying: [(n: number) => `${count(n, "desk")} still playing`, (n: number) => `还有 ${n} 桌在打`],
});

/** By the refusal's `rule`. */
export const refusals = strings({
  too_many_tournaments: [
    `You already direct ${LIMITS.directed} tournaments. End one first`,
    `你已有 ${LIMITS.directed} 场比赛没结束，请先结束一场`,
  ],
  full: ["This tournament is full", "报名人数已满"],
  guests_full: [
    "Today's places for guests are taken. Create an account to play",
    "今天的游客名额已满，注册账号后即可参加",
  ],
  accounts_only: ["This tournament is for players with an account", "这场比赛只限注册账号参加"],
  pending: ["The director has not let you in yet", "主办人还没有通过你的报名"],
  removed: ["The director has taken you out of this tournament", "主办人已取消你的参赛资格"],
  withdrawn: ["You have withdrawn. Return first", "你已退赛，请先重新加入"],
  not_entered: ["Enter the tournament first", "请先报名"],
  ended: ["This tournament has ended", "比赛已经结束"],
  not_started: ["This tournament has not started", "比赛还没开始"],
  no_entrants: ["Nobody has entered yet", "还没有人报名"],
  all_played: ["You have played every board", "所有的牌你都打完了"],
  no_desk: ["You will be seated at the next round", "下一轮开始时会为你排座"],
  not_director: ["Only the director may do that", "只有主办人可以这样做"],
  seen_board: [
    "You have seen a board that others have not finished, so you cannot speak to them until it closes",
    "你见过的牌还有人没打完，等这副牌结束后才能发通知",
  ],
});
