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
	b = append(b, `,"id":`...)
	b = appendText(b, v.ID)
	b = append(b, `,"version":`...)
	b = appendInt(b, v.Version)
	b = append(b, `,"status":`...)
	b = appendWord(b, v.Status)
	if len(v.Turn) > 0 {
		b = append(b, `,"turn":`...)
		b = appendWord(b, v.Turn)
	}
	b = append(b, `,"legalMoves":`...)
	{
		start := len(b)
		for i := range v.LegalMoves {
			b = append(b, ',')
			b = appendInt(b, v.LegalMoves[i])
		}
		b = enclose(b, start, '[', ']')
	}
	b = append(b, `,"previews":`...)
	{
		start := len(b)
		for i := range v.Previews {
			b = append(b, ',')
			b = v.Previews[i].appendJSON(b)
		}
		b = enclose(b, start, '[', ']')
	}
	b = append(b, `,"board":`...)
	b = v.Board.appendJSON(b)
	b = append(b, `,"position":`...)
	b = appendText(b, v.Position)
	if v.Result != nil {
		b = append(b, `,"result":`...)
		b = v.Result.appendJSON(b)
	}
	b = append(b, `,"start":`...)
	b = appendText(b, v.Start)
	b = append(b, `,"history":`...)
	{
		start := len(b)
		for i := range v.History {
			b = append(b, ',')
			b = v.History[i].appendJSON(b)
		}
		b = enclose(b, start, '[', ']')
	}
	b = append(b, `,"canUndo":`...)
	b = appendBool(b, v.CanUndo)
	b = append(b, `,"opponent":`...)
	b = appendWord(b, v.Opponent)
	if len(v.Level) > 0 {
		b = append(b, `,"level":`...)
		b = appendWord(b, v.Level)
	}
	b = append(b, `,"pits":`...)
	b = appendInt(b, v.Pits)
	if v.SeedsPerPit != 0 {
		b = append(b, `,"seedsPerPit":`...)
		b = appendInt(b, v.SeedsPerPit)
	}
	if len(v.Deal) > 0 {
		b = append(b, `,"deal":`...)
		b = appendWord(b, v.Deal)
	}
	b = append(b, `,"emptyCapture":`...)
	b = appendBool(b, v.EmptyCapture)
	b = append(b, `,"avalanche":`...)
	b = appendBool(b, v.Avalanche)
	b = append(b, `,"counted":`...)
	b = appendBool(b, v.Counted)
	b = append(b, `,"assisted":`...)
	b = appendBool(b, v.Assisted)
	b = append(b, `,"players":`...)
	b = v.Players.appendJSON(b)
	b = append(b, `,"you":`...)
	{
		start := len(b)
		for i := range v.You {
			b = append(b, ',')
			b = appendWord(b, v.You[i])
		}
		b = enclose(b, start, '[', ']')
	}
	if len(v.Invite) > 0 {
		b = append(b, `,"invite":`...)
		b = appendText(b, v.Invite)
	}
	if v.MoveTimeMs != 0 {
		b = append(b, `,"moveTimeMs":`...)
		b = appendInt(b, v.MoveTimeMs)
	}
	if v.RemainingMs != nil {
		b = append(b, `,"remainingMs":`...)
		b = appendInt(b, *v.RemainingMs)
	}
	if len(v.Room) > 0 {
		b = append(b, `,"room":`...)
		b = appendText(b, v.Room)
	}
	if len(v.Rematch) > 0 {
		b = append(b, `,"rematch":`...)
		b = appendText(b, v.Rematch)
	}
	if len(v.RematchOf) > 0 {
		b = append(b, `,"rematchOf":`...)
		b = appendText(b, v.RematchOf)
	}
	if v.Series != nil {
		b = append(b, `,"series":`...)
		b = v.Series.appendJSON(b)
	}
	b = append(b, `,"createdAt":`...)
	b = appendTime(b, v.CreatedAt)
	b = append(b, `,"updatedAt":`...)
	b = appendTime(b, v.UpdatedAt)
	return enclose(b, start, '{', '}')
}

func (v *Outcome) appendJSON(b []byte) []byte {
	start := len(b)
	b = append(b, `,"game":`...)
	b = v.Game.appendJSON(b)
	b = append(b, `,"moves":`...)
	{
		start := len(b)
		for i := range v.Moves {
			b = append(b, ',')
			b = v.Moves[i].appendJSON(b)
		}
		b = enclose(b, start, '[', ']')
	}
	return enclose(b, start, '{', '}')
}

func (v *GameList) appendJSON(b []byte) []byte {
	start := len(b)
	b = append(b, `,"games":`...)
	{
		start := len(b)
		for i := range v.Games {
			b = append(b, ',')
			b = v.Games[i].appendJSON(b)
		}
		b = enclose(b, start, '[', ']')
	}
	if len(v.NextCursor) > 0 {
		b = append(b, `,"nextCursor":`...)
		b = appendText(b, v.NextCursor)
	}
	return enclose(b, start, '{', '}')
}

func (v *MoveList) appendJSON(b []byte) []byte {
	start := len(b)
	b = append(b, `,"moves":`...)
	{
		start := len(b)
		for i := range v.Moves {
			b = append(b, ',')
			b = v.Moves[i].appendJSON(b)
		}
		b = enclose(b, start, '[', ']')
	}
	return enclose(b, start, '{', '}')
}

func (v *Replay) appendJSON(b []byte) []byte {
	start := len(b)
	if len(v.Turn) > 0 {
		b = append(b, `,"turn":`...)
		b = appendWord(b, v.Turn)
	}
	b = append(b, `,"legalMoves":`...)
	{
		start := len(b)
		for i := range v.LegalMoves {
			b = append(b, ',')
			b = appendInt(b, v.LegalMoves[i])
		}
		b = enclose(b, start, '[', ']')
	}
	b = append(b, `,"previews":`...)
	{
		start := len(b)
		for i := range v.Previews {
			b = append(b, ',')
			b = v.Previews[i].appendJSON(b)
		}
		b = enclose(b, start, '[', ']')
	}
	b = append(b, `,"board":`...)
	b = v.Board.appendJSON(b)
	b = append(b, `,"position":`...)
	b = appendText(b, v.Position)
	if v.Result != nil {
		b = append(b, `,"result":`...)
		b = v.Result.appendJSON(b)
	}
	b = append(b, `,"start":`...)
	b = appendText(b, v.Start)
	b = append(b, `,"emptyCapture":`...)
	b = appendBool(b, v.EmptyCapture)
	b = append(b, `,"avalanche":`...)
	b = appendBool(b, v.Avalanche)
	b = append(b, `,"moves":`...)
	{
		start := len(b)
		for i := range v.Moves {
			b = append(b, ',')
			b = v.Moves[i].appendJSON(b)
		}
		b = enclose(b, start, '[', ']')
	}
	return enclose(b, start, '{', '}')
}

func (v *Room) appendJSON(b []byte) []byte {
	start := len(b)
	b = append(b, `,"code":`...)
	b = appendText(b, v.Code)
	b = append(b, `,"name":`...)
	b = appendText(b, v.Name)
	b = append(b, `,"pits":`...)
	b = appendInt(b, v.Pits)
	if v.SeedsPerPit != 0 {
		b = append(b, `,"seedsPerPit":`...)
		b = appendInt(b, v.SeedsPerPit)
	}
	if len(v.Deal) > 0 {
		b = append(b, `,"deal":`...)
		b = appendWord(b, v.Deal)
	}
	b = append(b, `,"emptyCapture":`...)
	b = appendBool(b, v.EmptyCapture)
	b = append(b, `,"avalanche":`...)
	b = appendBool(b, v.Avalanche)
	if len(v.Position) > 0 {
		b = append(b, `,"position":`...)
		b = appendText(b, v.Position)
	}
	if v.MoveTimeMs != 0 {
		b = append(b, `,"moveTimeMs":`...)
		b = appendInt(b, v.MoveTimeMs)
	}
	b = append(b, `,"host":`...)
	b = appendBool(b, v.Host)
	b = append(b, `,"closed":`...)
	b = appendBool(b, v.Closed)
	b = append(b, `,"waiting":`...)
	{
		start := len(b)
		for i := range v.Waiting {
			b = append(b, ',')
			b = v.Waiting[i].appendJSON(b)
		}
		b = enclose(b, start, '[', ']')
	}
	b = append(b, `,"games":`...)
	{
		start := len(b)
		for i := range v.Games {
			b = append(b, ',')
			b = v.Games[i].appendJSON(b)
		}
		b = enclose(b, start, '[', ']')
	}
	b = append(b, `,"standings":`...)
	{
		start := len(b)
		for i := range v.Standings {
			b = append(b, ',')
			b = v.Standings[i].appendJSON(b)
		}
		b = enclose(b, start, '[', ']')
	}
	b = append(b, `,"createdAt":`...)
	b = appendTime(b, v.CreatedAt)
	return enclose(b, start, '{', '}')
}

func (v *Pairing) appendJSON(b []byte) []byte {
	start := len(b)
	if v.Game != nil {
		b = append(b, `,"game":`...)
		b = v.Game.appendJSON(b)
	}
	return enclose(b, start, '{', '}')
}

func (v *Preview) appendJSON(b []byte) []byte {
	start := len(b)
	b = append(b, `,"pit":`...)
	b = appendInt(b, v.Pit)
	b = append(b, `,"lands":`...)
	b = v.Lands.appendJSON(b)
	b = append(b, `,"extraTurn":`...)
	b = appendBool(b, v.ExtraTurn)
	b = append(b, `,"captured":`...)
	b = appendInt(b, v.Captured)
	return enclose(b, start, '{', '}')
}

func (v *Board) appendJSON(b []byte) []byte {
	start := len(b)
	b = append(b, `,"south":`...)
	b = v.South.appendJSON(b)
	b = append(b, `,"north":`...)
	b = v.North.appendJSON(b)
	return enclose(b, start, '{', '}')
}

func (v *Result) appendJSON(b []byte) []byte {
	start := len(b)
	b = append(b, `,"winner":`...)
	b = appendWord(b, v.Winner)
	b = append(b, `,"reason":`...)
	b = appendWord(b, v.Reason)
	return enclose(b, start, '{', '}')
}

func (v *Ply) appendJSON(b []byte) []byte {
	start := len(b)
	b = append(b, `,"side":`...)
	b = appendWord(b, v.Side)
	b = append(b, `,"pit":`...)
	b = appendInt(b, v.Pit)
	return enclose(b, start, '{', '}')
}

func (v *Seats) appendJSON(b []byte) []byte {
	start := len(b)
	if v.South != nil {
		b = append(b, `,"south":`...)
		b = v.South.appendJSON(b)
	}
	if v.North != nil {
		b = append(b, `,"north":`...)
		b = v.North.appendJSON(b)
	}
	return enclose(b, start, '{', '}')
}

func (v *Series) appendJSON(b []byte) []byte {
	start := len(b)
	b = append(b, `,"south":`...)
	b = appendInt(b, v.South)
	b = append(b, `,"north":`...)
	b = appendInt(b, v.North)
	b = append(b, `,"draws":`...)
	b = appendInt(b, v.Draws)
	return enclose(b, start, '{', '}')
}

func (v *Move) appendJSON(b []byte) []byte {
	start := len(b)
	b = append(b, `,"index":`...)
	b = appendInt(b, v.Index)
	b = append(b, `,"side":`...)
	b = appendWord(b, v.Side)
	b = append(b, `,"pit":`...)
	b = appendInt(b, v.Pit)
	b = append(b, `,"extraTurn":`...)
	b = appendBool(b, v.ExtraTurn)
	b = append(b, `,"captured":`...)
	b = appendInt(b, v.Captured)
	b = append(b, `,"position":`...)
	b = appendText(b, v.Position)
	b = append(b, `,"steps":`...)
	{
		start := len(b)
		for i := range v.Steps {
			b = append(b, ',')
			b = v.Steps[i].appendJSON(b)
		}
		b = enclose(b, start, '[', ']')
	}
	return enclose(b, start, '{', '}')
}

func (v *Player) appendJSON(b []byte) []byte {
	start := len(b)
	b = append(b, `,"id":`...)
	b = appendText(b, v.ID)
	b = append(b, `,"name":`...)
	b = appendText(b, v.Name)
	return enclose(b, start, '{', '}')
}

func (v *GameSummary) appendJSON(b []byte) []byte {
	start := len(b)
	b = append(b, `,"id":`...)
	b = appendText(b, v.ID)
	b = append(b, `,"version":`...)
	b = appendInt(b, v.Version)
	b = append(b, `,"players":`...)
	b = v.Players.appendJSON(b)
	b = append(b, `,"turn":`...)
	b = appendWord(b, v.Turn)
	b = append(b, `,"board":`...)
	b = v.Board.appendJSON(b)
	return enclose(b, start, '{', '}')
}

func (v *Standing) appendJSON(b []byte) []byte {
	start := len(b)
	b = append(b, `,"player":`...)
	b = v.Player.appendJSON(b)
	b = append(b, `,"rating":`...)
	b = appendInt(b, v.Rating)
	b = append(b, `,"wins":`...)
	b = appendInt(b, v.Wins)
	b = append(b, `,"draws":`...)
	b = appendInt(b, v.Draws)
	b = append(b, `,"losses":`...)
	b = appendInt(b, v.Losses)
	return enclose(b, start, '{', '}')
}

func (v *Place) appendJSON(b []byte) []byte {
	start := len(b)
	b = append(b, `,"side":`...)
	b = appendWord(b, v.Side)
	b = append(b, `,"pit":`...)
	b = appendInt(b, v.Pit)
	return enclose(b, start, '{', '}')
}

func (v *Row) appendJSON(b []byte) []byte {
	start := len(b)
	b = append(b, `,"pits":`...)
	{
		start := len(b)
		for i := range v.Pits {
			b = append(b, ',')
			b = appendInt(b, v.Pits[i])
		}
		b = enclose(b, start, '[', ']')
	}
	b = append(b, `,"store":`...)
	b = appendInt(b, v.Store)
	return enclose(b, start, '{', '}')
}

func (v *Seat) appendJSON(b []byte) []byte {
	start := len(b)
	b = append(b, `,"id":`...)
	b = appendText(b, v.ID)
	b = append(b, `,"name":`...)
	b = appendText(b, v.Name)
	if v.Connected != nil {
		b = append(b, `,"connected":`...)
		b = appendBool(b, *v.Connected)
	}
	return enclose(b, start, '{', '}')
}

func (v *Step) appendJSON(b []byte) []byte {
	start := len(b)
	b = append(b, `,"type":`...)
	b = appendWord(b, v.Type)
	b = append(b, `,"side":`...)
	b = appendWord(b, v.Side)
	b = append(b, `,"pit":`...)
	b = appendInt(b, v.Pit)
	b = append(b, `,"seeds":`...)
	b = appendInt(b, v.Seeds)
	if len(v.To) > 0 {
		b = append(b, `,"to":`...)
		b = appendWord(b, v.To)
	}
	return enclose(b, start, '{', '}')
}
