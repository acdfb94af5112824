// Code generated from the struct tags by go generate ./... DO NOT EDIT.

package wire

func appendGenerated(b []byte, shape any) []byte {
	switch v := shape.(type) {
	case *Game:
		return v.appendJSON(b)
	case *Outcome:
		return v.appendJSON(b)
	case *GameList:
		return v.appendJSON(b)
	case *MoveList:
		return v.appendJSON(b)
	case *Replay:
		return v.appendJSON(b)
	case *Room:
		return v.appendJSON(b)
	case *Pairing:
		return v.appendJSON(b)
	}
	return nil
}

func (v *Game) appendJSON(b []byte) []byte {
	start := len(b)
	b = appendText(append(b, `,"id":`...), v.ID)
	b = appendInt(append(b, `,"version":`...), v.Version)
	b = appendWord(append(b, `,"status":`...), v.Status)
	if len(v.Turn) > 0 {
		b = appendWord(append(b, `,"turn":`...), v.Turn)
	}
	b = appendScalars(append(b, `,"legalMoves":`...), v.LegalMoves, appendInt)
	b = appendObjects(append(b, `,"previews":`...), v.Previews, (*Preview).appendJSON)
	b = v.Board.appendJSON(append(b, `,"board":`...))
	b = appendText(append(b, `,"position":`...), v.Position)
	if v.Result != nil {
		b = v.Result.appendJSON(append(b, `,"result":`...))
	}
	b = appendText(append(b, `,"start":`...), v.Start)
	b = appendObjects(append(b, `,"history":`...), v.History, (*Ply).appendJSON)
	b = appendBool(append(b, `,"canUndo":`...), v.CanUndo)
	b = appendWord(append(b, `,"opponent":`...), v.Opponent)
	if len(v.Level) > 0 {
		b = appendWord(append(b, `,"level":`...), v.Level)
	}
	b = appendInt(append(b, `,"pits":`...), v.Pits)
	if v.SeedsPerPit != 0 {
		b = appendInt(append(b, `,"seedsPerPit":`...), v.SeedsPerPit)
	}
	if len(v.Deal) > 0 {
		b = appendWord(append(b, `,"deal":`...), v.Deal)
	}
	b = appendBool(append(b, `,"emptyCapture":`...), v.EmptyCapture)
	b = appendBool(append(b, `,"avalanche":`...), v.Avalanche)
	b = appendBool(append(b, `,"counted":`...), v.Counted)
	b = appendBool(append(b, `,"assisted":`...), v.Assisted)
	b = v.Players.appendJSON(append(b, `,"players":`...))
	b = appendScalars(append(b, `,"you":`...), v.You, appendWord)
	if len(v.Invite) > 0 {
		b = appendText(append(b, `,"invite":`...), v.Invite)
	}
	if v.MoveTimeMs != 0 {
		b = appendInt(append(b, `,"moveTimeMs":`...), v.MoveTimeMs)
	}
	if v.RemainingMs != nil {
		b = appendInt(append(b, `,"remainingMs":`...), *v.RemainingMs)
	}
	if len(v.Room) > 0 {
		b = appendText(append(b, `,"room":`...), v.Room)
	}
	if len(v.Rematch) > 0 {
		b = appendText(append(b, `,"rematch":`...), v.Rematch)
	}
	if len(v.RematchOf) > 0 {
		b = appendText(append(b, `,"rematchOf":`...), v.RematchOf)
	}
	if v.Series != nil {
		b = v.Series.appendJSON(append(b, `,"series":`...))
	}
	b = appendTime(append(b, `,"createdAt":`...), v.CreatedAt)
	b = appendTime(append(b, `,"updatedAt":`...), v.UpdatedAt)
	return enclose(b, start, '{', '}')
}

func (v *Outcome) appendJSON(b []byte) []byte {
	start := len(b)
	b = v.Game.appendJSON(append(b, `,"game":`...))
	b = appendObjects(append(b, `,"moves":`...), v.Moves, (*Move).appendJSON)
	return enclose(b, start, '{', '}')
}

func (v *GameList) appendJSON(b []byte) []byte {
	start := len(b)
	b = appendObjects(append(b, `,"games":`...), v.Games, (*Game).appendJSON)
	if len(v.NextCursor) > 0 {
		b = appendText(append(b, `,"nextCursor":`...), v.NextCursor)
	}
	return enclose(b, start, '{', '}')
}

func (v *MoveList) appendJSON(b []byte) []byte {
	start := len(b)
	b = appendObjects(append(b, `,"moves":`...), v.Moves, (*Move).appendJSON)
	return enclose(b, start, '{', '}')
}

func (v *Replay) appendJSON(b []byte) []byte {
	start := len(b)
	if len(v.Turn) > 0 {
		b = appendWord(append(b, `,"turn":`...), v.Turn)
	}
	b = appendScalars(append(b, `,"legalMoves":`...), v.LegalMoves, appendInt)
	b = appendObjects(append(b, `,"previews":`...), v.Previews, (*Preview).appendJSON)
	b = v.Board.appendJSON(append(b, `,"board":`...))
	b = appendText(append(b, `,"position":`...), v.Position)
	if v.Result != nil {
		b = v.Result.appendJSON(append(b, `,"result":`...))
	}
	b = appendText(append(b, `,"start":`...), v.Start)
	b = appendBool(append(b, `,"emptyCapture":`...), v.EmptyCapture)
	b = appendBool(append(b, `,"avalanche":`...), v.Avalanche)
	b = appendObjects(append(b, `,"moves":`...), v.Moves, (*Move).appendJSON)
	return enclose(b, start, '{', '}')
}

func (v *Room) appendJSON(b []byte) []byte {
	start := len(b)
	b = appendText(append(b, `,"code":`...), v.Code)
	b = appendText(append(b, `,"name":`...), v.Name)
	b = appendInt(append(b, `,"pits":`...), v.Pits)
	if v.SeedsPerPit != 0 {
		b = appendInt(append(b, `,"seedsPerPit":`...), v.SeedsPerPit)
	}
	if len(v.Deal) > 0 {
		b = appendWord(append(b, `,"deal":`...), v.Deal)
	}
	b = appendBool(append(b, `,"emptyCapture":`...), v.EmptyCapture)
	b = appendBool(append(b, `,"avalanche":`...), v.Avalanche)
	if len(v.Position) > 0 {
		b = appendText(append(b, `,"position":`...), v.Position)
	}
	if v.MoveTimeMs != 0 {
		b = appendInt(append(b, `,"moveTimeMs":`...), v.MoveTimeMs)
	}
	b = appendBool(append(b, `,"host":`...), v.Host)
	b = appendBool(append(b, `,"closed":`...), v.Closed)
	b = appendObjects(append(b, `,"waiting":`...), v.Waiting, (*Player).appendJSON)
	b = appendObjects(append(b, `,"games":`...), v.Games, (*GameSummary).appendJSON)
	b = appendObjects(append(b, `,"standings":`...), v.Standings, (*Standing).appendJSON)
	b = appendTime(append(b, `,"createdAt":`...), v.CreatedAt)
	return enclose(b, start, '{', '}')
}

func (v *Pairing) appendJSON(b []byte) []byte {
	start := len(b)
	if v.Game != nil {
		b = v.Game.appendJSON(append(b, `,"game":`...))
	}
	return enclose(b, start, '{', '}')
}

func (v *Preview) appendJSON(b []byte) []byte {
	start := len(b)
	b = appendInt(append(b, `,"pit":`...), v.Pit)
	b = v.Lands.appendJSON(append(b, `,"lands":`...))
	b = appendBool(append(b, `,"extraTurn":`...), v.ExtraTurn)
	b = appendInt(append(b, `,"captured":`...), v.Captured)
	return enclose(b, start, '{', '}')
}

func (v *Board) appendJSON(b []byte) []byte {
	start := len(b)
	b = v.South.appendJSON(append(b, `,"south":`...))
	b = v.North.appendJSON(append(b, `,"north":`...))
	return enclose(b, start, '{', '}')
}

func (v *Result) appendJSON(b []byte) []byte {
	start := len(b)
	b = appendWord(append(b, `,"winner":`...), v.Winner)
	b = appendWord(append(b, `,"reason":`...), v.Reason)
	return enclose(b, start, '{', '}')
}

func (v *Ply) appendJSON(b []byte) []byte {
	start := len(b)
	b = appendWord(append(b, `,"side":`...), v.Side)
	b = appendInt(append(b, `,"pit":`...), v.Pit)
	return enclose(b, start, '{', '}')
}

func (v *Seats) appendJSON(b []byte) []byte {
	start := len(b)
	if v.South != nil {
		b = v.South.appendJSON(append(b, `,"south":`...))
	}
	if v.North != nil {
		b = v.North.appendJSON(append(b, `,"north":`...))
	}
	return enclose(b, start, '{', '}')
}

func (v *Series) appendJSON(b []byte) []byte {
	start := len(b)
	b = appendInt(append(b, `,"south":`...), v.South)
	b = appendInt(append(b, `,"north":`...), v.North)
	b = appendInt(append(b, `,"draws":`...), v.Draws)
	return enclose(b, start, '{', '}')
}

func (v *Move) appendJSON(b []byte) []byte {
	start := len(b)
	b = appendInt(append(b, `,"index":`...), v.Index)
	b = appendWord(append(b, `,"side":`...), v.Side)
	b = appendInt(append(b, `,"pit":`...), v.Pit)
	b = appendBool(append(b, `,"extraTurn":`...), v.ExtraTurn)
	b = appendInt(append(b, `,"captured":`...), v.Captured)
	b = appendText(append(b, `,"position":`...), v.Position)
	b = appendObjects(append(b, `,"steps":`...), v.Steps, (*Step).appendJSON)
	return enclose(b, start, '{', '}')
}

func (v *Player) appendJSON(b []byte) []byte {
	start := len(b)
	b = appendText(append(b, `,"id":`...), v.ID)
	b = appendText(append(b, `,"name":`...), v.Name)
	return enclose(b, start, '{', '}')
}

func (v *GameSummary) appendJSON(b []byte) []byte {
	start := len(b)
	b = appendText(append(b, `,"id":`...), v.ID)
	b = appendInt(append(b, `,"version":`...), v.Version)
	b = v.Players.appendJSON(append(b, `,"players":`...))
	b = appendWord(append(b, `,"turn":`...), v.Turn)
	b = v.Board.appendJSON(append(b, `,"board":`...))
	return enclose(b, start, '{', '}')
}

func (v *Standing) appendJSON(b []byte) []byte {
	start := len(b)
	b = v.Player.appendJSON(append(b, `,"player":`...))
	b = appendInt(append(b, `,"rating":`...), v.Rating)
	b = appendInt(append(b, `,"wins":`...), v.Wins)
	b = appendInt(append(b, `,"draws":`...), v.Draws)
	b = appendInt(append(b, `,"losses":`...), v.Losses)
	return enclose(b, start, '{', '}')
}

func (v *Place) appendJSON(b []byte) []byte {
	start := len(b)
	b = appendWord(append(b, `,"side":`...), v.Side)
	b = appendInt(append(b, `,"pit":`...), v.Pit)
	return enclose(b, start, '{', '}')
}

func (v *Row) appendJSON(b []byte) []byte {
	start := len(b)
	b = appendScalars(append(b, `,"pits":`...), v.Pits, appendInt)
	b = appendInt(append(b, `,"store":`...), v.Store)
	return enclose(b, start, '{', '}')
}

func (v *Seat) appendJSON(b []byte) []byte {
	start := len(b)
	b = appendText(append(b, `,"id":`...), v.ID)
	b = appendText(append(b, `,"name":`...), v.Name)
	if v.Connected != nil {
		b = appendBool(append(b, `,"connected":`...), *v.Connected)
	}
	return enclose(b, start, '{', '}')
}

func (v *Step) appendJSON(b []byte) []byte {
	start := len(b)
	b = appendWord(append(b, `,"type":`...), v.Type)
	b = appendWord(append(b, `,"side":`...), v.Side)
	b = appendInt(append(b, `,"pit":`...), v.Pit)
	b = appendInt(append(b, `,"seeds":`...), v.Seeds)
	if len(v.To) > 0 {
		b = appendWord(append(b, `,"to":`...), v.To)
	}
	return enclose(b, start, '{', '}')
}
